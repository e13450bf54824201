import { Bot, GraduationCap, Plug, Puzzle } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions, useQuery } from "@/bridge";
import { openScreen, useRoute } from "@/state/navigation";
import { ErrorNotice, Loading, Notice, Screen, Tabs, toastError } from "@/ui";
import { AgentsTab } from "./agents/AgentsTab";
import { PluginsTab } from "./plugins/PluginsTab";
import { ScopePicker } from "./ScopePicker";
import { ServersTab } from "./servers/ServersTab";
import { SkillsTab } from "./skills/SkillsTab";

const tabs = [
  { value: "skills", icon: GraduationCap, Content: SkillsTab },
  { value: "servers", icon: Plug, Content: ServersTab },
  { value: "plugins", icon: Puzzle, Content: PluginsTab },
  { value: "agents", icon: Bot, Content: AgentsTab },
] as const;

/** Well within the half minute for which one call keeps the watch going. */
const renewalMs = 10_000;

/** The Extensions screen, for every folder or for one. */
export function ExtensionsScreen() {
  const { t } = useTranslation("extensions");
  const route = useRoute();
  const tab = tabs.find(({ value }) => "section" in route && route.section === value) ?? tabs[0];
  const [folder, setFolder] = useState("");
  const { data, latest, error, reload } = useQuery(
    () => Extensions.List(folder),
    [folder],
    ["extensions.changed", "sandbox.changed"],
  );

  // Starting an engine takes a core, so it waits until the list is drawn.
  const listed = data !== undefined;
  useEffect(() => {
    if (!listed) return;
    const renew = () => void Extensions.Watch(folder).catch(toastError);
    const timer = setInterval(renew, renewalMs);
    renew();
    return () => clearInterval(timer);
  }, [folder, listed]);

  return (
    <Screen
      title={t("title")}
      description={t("description")}
      actions={<ScopePicker folder={folder} known={latest?.folders ?? []} onChange={setFolder} />}
    >
      <Tabs
        label={t("title")}
        value={tab.value}
        onChange={(section) => openScreen("extensions", section)}
        tabs={tabs.map(({ value, icon }) => ({ value, icon, label: t(`${value}.title`) }))}
      >
        <div className="flex flex-col gap-4">
          <ErrorNotice error={error} onRetry={reload} />
          <ErrorNotice error={data?.problem} onRetry={() => Extensions.Watch(folder).catch(toastError)} />
          {data?.untrusted && <Notice>{t("untrusted")}</Notice>}
          {data ? <tab.Content key={folder} folder={folder} overview={data} /> : !error && <Loading />}
        </div>
      </Tabs>
    </Screen>
  );
}
