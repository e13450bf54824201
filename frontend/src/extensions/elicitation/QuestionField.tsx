import { useTranslation } from "react-i18next";
import { Checkbox, Field, Input, Select } from "@/ui";
import type { Question, Value } from "./schema";

interface QuestionFieldProps {
  question: Question;
  value: Value;
  error?: string;
  onChange: (value: Value) => void;
}

export function QuestionField({ question, value, error, onChange }: QuestionFieldProps) {
  const { t } = useTranslation("extensions");
  const { kind, hint, required, options, min, max } = question;
  if (typeof value === "boolean") {
    return <Checkbox label={question.label} description={hint} checked={value} onChange={onChange} />;
  }
  const label = required ? t("elicitation.requiredLabel", { label: question.label }) : question.label;
  const numeric = kind === "number" || kind === "integer";
  return (
    <Field label={label} hint={hint} error={error}>
      {Array.isArray(value) ? (
        <fieldset aria-label={label} className="flex flex-wrap gap-x-4 gap-y-1.5">
          {options.map((option) => (
            <Checkbox
              key={option.value}
              label={option.label}
              checked={value.includes(option.value)}
              onChange={(on) =>
                onChange(on ? [...value, option.value] : value.filter((other) => other !== option.value))
              }
            />
          ))}
        </fieldset>
      ) : kind === "one" ? (
        <Select
          className="self-start"
          placeholder={t("elicitation.choose")}
          value={value}
          options={options}
          onChange={onChange}
        />
      ) : (
        <Input
          {...(numeric
            ? { type: "number", min, max, step: kind === "integer" ? 1 : "any" }
            : { type: kind, minLength: min, maxLength: max })}
          required={required}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
