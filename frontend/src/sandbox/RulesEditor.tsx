import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Shell } from "@/bridge";
import type { Overview, Rules } from "@/bridge/generated/sandbox";
import { formatList } from "@/i18n";
import {
  Button,
  Card,
  Disclosure,
  Input,
  isEnter,
  Section,
  SettingRow,
  StringListEditor,
  Switch,
  toastError,
} from "@/ui";

type Field = keyof Rules;

const sections: Record<string, Field[]> = {
  files: ["writable", "readOnly", "hidden"],
  sites: ["allowedDomains", "deniedDomains", "strict"],
  leaving: ["neverLeave", "excluded"],
};
const advanced: Field[] = [
  "localBinding",
  "unixSockets",
  "allUnixSockets",
  "httpProxyPort",
  "socksProxyPort",
  "ignoredViolations",
  "weakerNested",
  "ripgrep",
];

/** The systems on which a rule has any effect, where that is not all. */
const onlyOn: Partial<Record<Field, string[]>> = {
  localBinding: ["darwin"],
  unixSockets: ["darwin"],
  allUnixSockets: ["darwin", "linux"],
  weakerNested: ["linux"],
  ripgrep: ["linux"],
};

interface EditorProps {
  overview: Overview;
  rules: Rules;
  onChange: (change: Partial<Rules>) => Promise<void>;
}

/** One set of rules. Each change is saved at once. */
export function RulesEditor(props: EditorProps) {
  const { t } = useTranslation("sandbox");
  const rows = (fields: Field[]) =>
    fields
      .filter((field) => onlyOn[field]?.includes(props.overview.system) ?? true)
      .map((field) => <Rule key={field} field={field} {...props} />);
  return (
    <>
      {Object.entries(sections).map(([name, fields]) => (
        <Section key={name} title={t(`settings.${name}`)} description={t(`settings.${name}Hint`)}>
          {rows(fields)}
        </Section>
      ))}
      <Disclosure label={t("settings.advanced")}>
        <Card className="divide-y">{rows(advanced)}</Card>
      </Disclosure>
    </>
  );
}

function Rule({ field, overview, rules, onChange }: EditorProps & { field: Field }) {
  const { t } = useTranslation("sandbox");
  const label = t(`rules.${field}`);
  const locked = overview.locked.includes(field);
  const managed = overview.managed[field];
  const value = locked ? managed : rules[field];
  const set = (next: Rules[Field]) => onChange({ [field]: next });

  async function pick(paths: string[]) {
    const path = await Shell.PickFolder(label);
    if (path) await set([...paths, path]);
  }

  function control(): ReactNode {
    if (typeof value === "boolean") {
      return <Switch checked={value} disabled={locked} onChange={(on) => set(on).catch(toastError)} />;
    }
    if (Array.isArray(value)) {
      const picker = sections.files?.includes(field) && (
        <Button onClick={() => pick(value).catch(toastError)}>{t("settings.choose")}</Button>
      );
      return (
        !locked && (
          <StringListEditor
            label={label}
            values={value}
            placeholder={t("settings.example", { example: t(`rules.${field}Example`) })}
            actions={picker}
            onChange={set}
          />
        )
      );
    }
    const numeric = typeof value === "number";
    return (
      <Input
        key={value}
        type={numeric ? "number" : "text"}
        className={numeric ? "w-28" : "w-52"}
        disabled={locked}
        defaultValue={value || ""}
        placeholder={t("settings.builtIn")}
        onKeyDown={(event) => isEnter(event) && event.currentTarget.blur()}
        onBlur={({ target }) => {
          const typed = numeric ? Math.trunc(Number(target.value)) : target.value;
          if (typed !== value && !target.validity.badInput) set(typed).catch(toastError);
        }}
      />
    );
  }

  const listed = Array.isArray(managed) && managed.length > 0 ? formatList(managed) : undefined;
  const description = (
    <>
      {t(`rules.${field}Hint`)}
      {(locked || listed) && (
        <span className="mt-1 flex gap-1.5 text-ink-soft">
          <Lock className="mt-0.5 size-3.5" />
          {t(listed ? "settings.managedList" : "settings.managed", { list: listed })}
        </span>
      )}
    </>
  );
  return (
    <SettingRow label={label} description={description} stacked={Array.isArray(value)}>
      {control()}
    </SettingRow>
  );
}
