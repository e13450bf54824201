import { useTranslation } from "react-i18next";
import type { Plugin } from "@/bridge/generated/extension";
import { Notice } from "@/ui";
import { describeEvent, OutsideNotice } from "../OutsideNotice";
import { PartList } from "../PartList";

/** Everything that a plugin brings, beginning with what runs outside the sandbox. */
export function PluginContents({ plugin: { contents, servers } }: { plugin: Plugin }) {
  const { t } = useTranslation("extensions");
  const commands = [
    ...contents.hooks
      .filter((hook) => hook.outside)
      .map(({ event, action }) => ({ when: describeEvent(t, event), command: action })),
    ...servers
      .filter((server) => server.transport === "stdio")
      .map(({ name, target }) => ({ when: t("outside.server", { name }), command: target })),
    ...contents.programs.map((command) => ({ when: t("outside.program"), command })),
  ];
  return (
    <div className="flex flex-col gap-3">
      {commands.length > 0 ? <OutsideNotice commands={commands} /> : <Notice>{t("outside.nothing")}</Notice>}
      <PartList title={t("skills.title")} parts={contents.skills} />
      <PartList title={t("plugins.commands")} parts={contents.commands} />
      <PartList title={t("agents.title")} parts={contents.agents} />
      <PartList
        title={t("plugins.hooks")}
        parts={contents.hooks
          .filter((hook) => !hook.outside)
          .map(({ event, action }) => ({ name: describeEvent(t, event), description: action }))}
      />
      <PartList title={t("servers.title")} parts={servers.map(({ name, target }) => ({ name, description: target }))} />
    </div>
  );
}
