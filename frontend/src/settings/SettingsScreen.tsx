import { useTranslation } from "react-i18next";
import { AccountSettings } from "@/account/AccountSettings";
import { AdvancedSettings } from "@/composer/AdvancedSettings";
import { SandboxSettings } from "@/sandbox/SandboxSettings";
import { CheckupSettings } from "@/setup/CheckupSettings";
import { openScreen, useRoute } from "@/state/navigation";
import { Screen, Tabs } from "@/ui";
import { UndoSettings } from "@/undo/UndoSettings";
import { DataSettings } from "./DataSettings";
import { GeneralSettings } from "./GeneralSettings";

const sections = {
  general: GeneralSettings,
  account: AccountSettings,
  sandbox: SandboxSettings,
  undo: UndoSettings,
  data: DataSettings,
  check: CheckupSettings,
  advanced: AdvancedSettings,
};

const names = Object.keys(sections) as (keyof typeof sections)[];

export function SettingsScreen() {
  const { t } = useTranslation("settings");
  const route = useRoute();
  const asked = route.name === "settings" ? route.section : undefined;
  const current = asked === "engine" ? "check" : (names.find((name) => name === asked) ?? "general");
  const Current = sections[current];
  return (
    <Screen title={t("title")}>
      <Tabs
        label={t("title")}
        value={current}
        onChange={(name) => openScreen("settings", name)}
        tabs={names.map((name) => ({ value: name, label: t(`sections.${name}`) }))}
        className="-mt-3"
        barClassName="mb-6 short:mb-4"
      >
        <div className="flex flex-col gap-7">
          <Current />
        </div>
      </Tabs>
    </Screen>
  );
}
