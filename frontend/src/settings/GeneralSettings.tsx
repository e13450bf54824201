import { Minus, Monitor, Moon, Plus, Sun } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Checkup, useQuery } from "@/bridge";
import { formatPercent } from "@/i18n";
import { runAction } from "@/state/actions";
import { changePreferences, usePreferences, zoom } from "@/state/preferences";
import { Button, IconButton, InfoRow, Section, Segmented, Select, SettingRow, Switch } from "@/ui";

const themes = [
  { value: "system", icon: Monitor },
  { value: "light", icon: Sun },
  { value: "dark", icon: Moon },
] as const;

export function GeneralSettings() {
  const { t } = useTranslation("settings");
  const preferences = usePreferences();
  const { data: version } = useQuery(Checkup.GetVersion, []);
  // Each language names itself, for someone who cannot read the current one.
  const languages = [
    { value: "system", label: t("general.systemLanguage") },
    { value: "en", label: <span lang="en">English</span> },
    { value: "zh", label: <span lang="zh">简体中文</span> },
  ];
  return (
    <>
      <Section title={t("general.appearance")}>
        <SettingRow label={t("general.theme")}>
          <Segmented
            value={preferences.theme}
            onChange={(theme) => changePreferences(() => ({ theme }))}
            options={themes.map((theme) => ({ ...theme, label: t(`general.themes.${theme.value}`) }))}
          />
        </SettingRow>
        <SettingRow label={t("general.language")} description={t("general.translation")}>
          <Select
            value={preferences.language}
            onChange={(language) => changePreferences(() => ({ language }))}
            options={languages}
          />
        </SettingRow>
        <InfoRow title={t("general.zoom")}>
          <IconButton
            variant="secondary"
            icon={Minus}
            label={t("desktop:zoomOut")}
            shortcut="mod+-"
            data-repeats
            onClick={() => zoom(-1)}
          />
          <output className="w-10 text-center tabular-nums">{formatPercent(preferences.zoomPercent / 100)}</output>
          <IconButton
            variant="secondary"
            icon={Plus}
            label={t("desktop:zoomIn")}
            shortcut="mod+="
            data-repeats
            onClick={() => zoom(1)}
          />
        </InfoRow>
      </Section>
      <Section title={t("general.behaviour")}>
        <SettingRow label={t("general.notify")} description={t("general.notifyHint")}>
          <Switch checked={preferences.notify} onChange={(notify) => changePreferences(() => ({ notify }))} />
        </SettingRow>
        <InfoRow title={t("general.shortcuts")}>
          <Button onClick={() => runAction("help.shortcuts")}>{t("general.showShortcuts")}</Button>
        </InfoRow>
      </Section>
      {version && <p className="text-ink-faint text-xs">{t("general.version", { version })}</p>}
    </>
  );
}
