import { Bot, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Agent } from "@/bridge/generated/extension";
import { Badge, Button, EmptyState, ErrorNotice } from "@/ui";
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

  return (
    <>
      <TabIntro text={t("agents.intro")}>
        <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
          {t("agents.new")}
        </Button>
      </TabIntro>
      {overview.agents.length > 0 ? (
        <EntryList label={t("agents.title")}>
          {overview.agents.map((agent) => (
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
          ))}
        </EntryList>
      ) : (
        <EmptyState icon={Bot} title={t("agents.empty")} />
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
