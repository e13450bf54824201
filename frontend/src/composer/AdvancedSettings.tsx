import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Chats, useQuery } from "@/bridge";
import type { Preferences } from "@/bridge/generated/chat";
import {
  Button,
  ErrorNotice,
  Input,
  Loading,
  Section,
  SettingRow,
  StringListEditor,
  Switch,
  Textarea,
  toast,
} from "@/ui";

/** The Advanced section of Settings. */
export function AdvancedSettings() {
  const { data, error, reload } = useQuery(() => Chats.GetPreferences(), []);
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  return data ? <Form initial={data} /> : <Loading />;
}

type KeyOf<Value> = { [Key in keyof Preferences]: Preferences[Key] extends Value ? Key : never }[keyof Preferences];

/** It saves on request, as a half-typed launcher or limit must not take effect. */
function Form({ initial }: { initial: Preferences }) {
  const { t } = useTranslation("composer");
  const [saved, setSaved] = useState(initial);
  const [edited, setEdited] = useState(initial);
  const [error, setError] = useState<unknown>();
  const edit = (change: Partial<Preferences>) => setEdited({ ...edited, ...change });

  async function save() {
    setError(undefined);
    await Chats.SetPreferences(edited);
    setSaved(edited);
    toast(t("settings.saved"));
  }

  const row = (name: keyof Preferences, control: ReactNode, stacked = false) => (
    <SettingRow label={t(`settings.${name}.label`)} description={t(`settings.${name}.hint`)} stacked={stacked}>
      {control}
    </SettingRow>
  );
  const toggle = (name: KeyOf<boolean>) =>
    row(name, <Switch checked={edited[name]} onChange={(on) => edit({ [name]: on })} />);
  const limit = (name: KeyOf<number>, step: number) =>
    row(
      name,
      <Input
        type="number"
        min={0}
        step={step}
        placeholder={t("settings.noLimit")}
        defaultValue={initial[name] || ""}
        onChange={(event) => edit({ [name]: Number(event.target.value) })}
        className="w-28"
      />,
    );
  const commandLine = (name: KeyOf<string>) =>
    row(
      name,
      <Input value={edited[name]} onChange={(event) => edit({ [name]: event.target.value })} className="font-mono" />,
      true,
    );

  return (
    <form
      className="flex flex-col gap-7"
      onSubmit={(event) => {
        event.preventDefault();
        save().catch(setError);
      }}
    >
      <Section title={t("settings.chats")}>
        {toggle("suggestions")}
        {row(
          "instructions",
          <Textarea value={edited.instructions} onChange={(event) => edit({ instructions: event.target.value })} />,
          true,
        )}
        {limit("maxTurns", 1)}
        {limit("maxBudgetUsd", 0.01)}
        {row(
          "fallbackModels",
          <StringListEditor
            label={t("settings.fallbackModels.label")}
            placeholder="sonnet"
            values={edited.fallbackModels}
            onChange={(fallbackModels) => edit({ fallbackModels })}
          />,
          true,
        )}
      </Section>
      <Section title={t("settings.engine")}>
        {toggle("debugLog")}
        {commandLine("launcher")}
        {commandLine("extraArgs")}
      </Section>
      {JSON.stringify(edited) !== JSON.stringify(saved) && (
        <div className="sticky bottom-4 flex flex-col gap-2 rounded-xl border bg-raised p-2 shadow-float">
          <ErrorNotice error={error} />
          <div className="flex items-center justify-between gap-3 pl-2">
            <span className="text-ink-soft">{t("settings.unsaved")}</span>
            <Button type="submit" variant="primary">
              {t("ui:save")}
            </Button>
          </div>
        </div>
      )}
    </form>
  );
}
