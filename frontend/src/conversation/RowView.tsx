import { memo, type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import { useEvent, useQuery } from "@/bridge";
import { Button, ErrorBoundary, ErrorNotice, Loading } from "@/ui";
import { AgentCard } from "./AgentCard";
import { Answer } from "./Answer";
import { useTranscript } from "./context";
import { Notes } from "./Notes";
import { NoticeItem } from "./NoticeItem";
import { Prompt, Resent } from "./Prompt";
import { Run } from "./Run";
import { type Row, sameRow, storedRows } from "./rows";
import { StandaloneTool } from "./StandaloneTool";
import { StatusRow } from "./StatusRow";
import { LiveThought } from "./Thought";

const threadPageSize = 60;

/** A subagent's own conversation, which may hold more subagents. */
function Thread({ parent, working }: { parent: string; working: boolean }) {
  const { t } = useTranslation("conversation");
  const { chatId, store, loadChildren } = useTranscript();
  const children = useQuery(() => loadChildren(parent), [chatId, parent]);
  useEvent("items.changed", ({ chat, items, reload }) => {
    if (chat === chatId && (reload || items.some((item) => item.parent === parent))) children.reload();
  });

  const rows = useMemo(() => storedRows(children.data ?? [], working), [children.data, working]);
  const [limit, setLimit] = useState(threadPageSize);
  const holdsSought = useStore(store, ({ reveal }) => reveal?.path.slice(0, -1).includes(parent));
  const shown = holdsSought ? rows : rows.slice(-limit);

  if (children.loading) return <Loading />;
  return (
    <>
      <ErrorNotice error={children.error} onRetry={children.reload} />
      {shown.length < rows.length && (
        <Button variant="ghost" size="sm" className="mt-2" onClick={() => setLimit(limit + threadPageSize)}>
          {t("agent.showEarlier")}
        </Button>
      )}
      {shown.map((row) => (
        <RowView key={row.key} row={row} />
      ))}
    </>
  );
}

function content(row: Row): ReactNode {
  switch (row.kind) {
    case "prompt":
      return <Prompt item={row.item} stored={row.stored} />;
    case "resent":
      return <Resent item={row.items[0]} />;
    case "answer":
      return <Answer part={row} item={row.items[0]} />;
    case "run":
      return <Run items={row.items} live={row.live} />;
    case "tool":
      return (
        <>
          {row.item.tool?.action === "agent" ? (
            <AgentCard item={row.item} live={row.live} thread={Thread} />
          ) : (
            <StandaloneTool item={row.item} live={row.live} />
          )}
          <Notes notes={row.item.notes} />
        </>
      );
    case "notice":
      return <NoticeItem item={row.item} />;
    case "thought":
      return <LiveThought foldKey={row.key} text={row.text} tokens={row.tokens} done={row.done} />;
    case "status":
      return <StatusRow />;
    default:
      return row satisfies never;
  }
}

const gapAbove: Record<Row["kind"], string> = {
  prompt: "pt-5",
  resent: "pt-2",
  answer: "pt-3",
  run: "pt-2",
  thought: "pt-2",
  tool: "pt-2.5",
  notice: "pt-2",
  status: "pt-2",
};

export const RowView = memo(
  function RowView({ row }: { row: Row }) {
    return (
      <div className={gapAbove[row.kind]}>
        <ErrorBoundary>{content(row)}</ErrorBoundary>
      </div>
    );
  },
  (before, after) => sameRow(before.row, after.row),
);
