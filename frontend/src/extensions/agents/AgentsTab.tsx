import { Bot, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Agent } from "@/bridge/generated/extension";
import { Badge, Button, Disclosure, EmptyState, ErrorNotice } from "@/ui";
import { Entry, EntryList, EntryMenu, TabIntro, type TabProps } from "../Entry";
import { AgentDialog } from "./AgentDialog";

export function AgentsTab({ folder, overview }: TabProps) {
  const { t } = useTranslation("extensions");
  const [editing, setEditing] = useState<{ agent?: Agent }>();

  function menu(agent: Agent) {
    const run = () => Extensions.RemoveAgent(agent.origin.folder ?? "", agent.title);
    const removal = { warning: t("agents.removeWarning"), run };
    return <EntryMenu title={agent.title} onEdit={() => setEditing({ agent })} removal={removal} />;
  }

  const builtin = overview.agents.filter(({ origin }) => origin.source === "builtin");
  const own = overview.agents.filter((agent) => !builtin.includes(agent));
  const entry = (agent: Agent) => (
    <Entry
      key={`${agent.origin.source} ${agent.name}`}
      title={agent.title}
      origin={agent.origin}
      description={agent.description}
      badges={agent.model && <Badge>{agent.model}</Badge>}
      controls={agent.form && menu(agent)}
    >
      <ErrorNotice error={agent.problem} />
    </Entry>
  );

  return (
    <>
      <TabIntro text={t("agents.intro")}>
        <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
          {t("agents.new")}
        </Button>
      </TabIntro>
      {own.length > 0 ? (
        <EntryList label={t("agents.title")}>{own.map(entry)}</EntryList>
      ) : (
        <EmptyState icon={Bot} title={t("agents.empty")} description={t("agents.emptyHint")} />
      )}
      {builtin.length > 0 && (
        <Disclosure label={t("skills.builtin", { total: builtin.length })}>
          <EntryList label={t("source.builtin")}>{builtin.map(entry)}</EntryList>
        </Disclosure>
      )}
      {editing && (
        <AgentDialog
          folder={editing.agent ? (editing.agent.origin.folder ?? "") : folder}
          initial={editing.agent?.form}
          skills={overview.skills}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
