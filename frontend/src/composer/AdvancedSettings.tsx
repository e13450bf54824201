import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Chats, inTurn, useQuery } from "@/bridge";
import type { Preferences } from "@/bridge/generated/chat";
import {
  ErrorNotice,
  Input,
  isEnter,
  Loading,
  Section,
  SettingRow,
  StringListEditor,
  Switch,
  Textarea,
  toastError,
} from "@/ui";
import { scrollIntoView } from "./scrollIntoView";

type KeyOf<Value> = { [Key in keyof Preferences]: Preferences[Key] extends Value ? Key : never }[keyof Preferences];

const saving = inTurn();

/** The Advanced section of Settings. */
export function AdvancedSettings() {
  const { t } = useTranslation("composer");
  const { data, error, reload } = useQuery(() => Chats.GetPreferences(), []);
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  if (!data) return <Loading />;

  const save = (change: Partial<Preferences>) =>
    saving(async () => Chats.SetPreferences({ ...(await Chats.GetPreferences()), ...change })).then(reload);

  const row = (name: keyof Preferences, control: ReactNode, stacked = false) => (
    <SettingRow label={t(`settings.${name}.label`)} description={t(`settings.${name}.hint`)} stacked={stacked}>
      {control}
    </SettingRow>
  );
  const toggle = (name: KeyOf<boolean>) =>
    row(name, <Switch checked={data[name]} onChange={(on) => save({ [name]: on }).catch(toastError)} />);
  const text = (name: KeyOf<string>, kind: TypedProps["kind"]) =>
    row(name, <Typed kind={kind} saved={data[name]} onSave={(value) => save({ [name]: value })} />, true);
  const limit = (name: KeyOf<number>, round = (value: number) => value) =>
    row(
      name,
      <Typed
        kind="limit"
        saved={String(data[name] || "")}
        onSave={(value) => save({ [name]: round(Number(value)) })}
      />,
    );

  return (
    <>
      <Section title={t("settings.chats")}>
        {toggle("suggestions")}
        {text("instructions", "prose")}
        {limit("maxTurns", Math.ceil)}
        {limit("maxBudgetUsd")}
        {row(
          "fallbackModels",
          <StringListEditor
            label={t("settings.fallbackModels.label")}
            placeholder={t("settings.fallbackModels.example")}
            values={data.fallbackModels}
            onChange={(fallbackModels) => save({ fallbackModels })}
          />,
          true,
        )}
      </Section>
      <Section title={t("settings.engine")}>
        {toggle("debugLog")}
        {text("launcher", "command")}
        {text("extraArgs", "command")}
      </Section>
    </>
  );
}

interface TypedProps {
  kind: "prose" | "command" | "limit";
  saved: string;
  onSave: (text: string) => Promise<void>;
}

/** A field that saves when the user leaves it, so that nothing half typed takes effect. */
function Typed({ kind, saved, onSave }: TypedProps) {
  const { t } = useTranslation("composer");
  const [error, setError] = useState<unknown>();
  const unsaved = useRef<string>(undefined);

  function save(onError: (error: unknown) => void) {
    if (unsaved.current === undefined) return;
    onSave(unsaved.current).then(() => setError(undefined), onError);
    unsaved.current = undefined;
  }

  const leave = useEffectEvent(() => save(toastError));
  useEffect(() => () => leave(), []);

  const field = {
    defaultValue: saved,
    onBlur: () => save(setError),
    onChange: ({ target }: { target: HTMLInputElement | HTMLTextAreaElement }) => {
      // A number box reads as empty while it holds something else, which would lift the limit.
      unsaved.current = target.validity.badInput ? undefined : target.value;
    },
  };
  const line =
    kind === "limit"
      ? {
          type: "number",
          min: 0,
          step: "any",
          placeholder: t("settings.noLimit"),
          className: "w-28 self-end [&::-webkit-inner-spin-button]:hidden",
        }
      : { className: "font-mono" };
  return (
    <div className="flex flex-col gap-2">
      {kind === "prose" ? (
        <Textarea {...field} />
      ) : (
        <Input {...field} {...line} onKeyDown={(event) => isEnter(event) && save(setError)} />
      )}
      {error !== undefined && (
        <div ref={scrollIntoView}>
          <ErrorNotice error={error} />
        </div>
      )}
    </div>
  );
}
