import { ListTodo, SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Safety, useQuery } from "@/bridge";
import type { Note } from "@/bridge/generated/timeline";
import { formatDateTime } from "@/i18n";
import { openChat } from "@/state/navigation";
import { usePlaceName } from "@/state/places";
import { cn, EmptyState, ErrorNotice, Loading, SearchInput, VirtualList } from "@/ui";
import { DecisionIcon, describeDecision } from "./DecisionNote";

/** Everything that the user allowed or denied in a chat. */
export function ActivityPanel({ chatId }: { chatId: string }) {
  const { t } = useTranslation("approvals");
  const [typed, setTyped] = useState<string>();
  const text = typed ?? "";
  const { latest, error, reload } = useQuery(
    () => Safety.ListDecisions(chatId, text),
    [chatId, text],
    ["items.changed"],
  );

  function list() {
    if (error) return <ErrorNotice error={error} onRetry={reload} className="mx-3" />;
    if (!latest) return <Loading />;
    if (latest.length === 0) {
      const state = text ? "noMatch" : "empty";
      return (
        <EmptyState
          icon={text ? SearchX : ListTodo}
          title={t(`activity.${state}`)}
          description={t(`activity.${state}Hint`)}
        />
      );
    }
    return (
      <VirtualList data={latest} className="min-h-0 flex-1">
        {(note) => <Entry key={note.id} chatId={chatId} note={note} />}
      </VirtualList>
    );
  }

  return (
    <section aria-label={t("activity.list")} className="flex min-h-0 flex-1 flex-col">
      {(typed !== undefined || latest?.length !== 0) && (
        <SearchInput
          aria-label={t("activity.search")}
          placeholder={t("activity.search")}
          className="m-3 mb-1.5"
          value={text}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      {list()}
    </section>
  );
}

function Entry({ chatId, note: { decision, anchor, atMs } }: { chatId: string; note: Note }) {
  const { t } = useTranslation("approvals");
  const nameOf = usePlaceName();
  if (!decision) return null;
  const isCommand = decision.kind === "escape" || decision.kind === "command";
  return (
    <div className="px-1.5">
      <button
        type="button"
        className="flex w-full gap-2.5 rounded-lg px-2 py-2 text-left -outline-offset-2 hover:bg-hover"
        onClick={() => openChat(chatId, { item: anchor })}
      >
        <DecisionIcon decision={decision} className="mt-0.5" />
        <span className="flex min-w-0 flex-col gap-0.5 wrap-anywhere">
          <span className="font-medium">{describeDecision(t, decision)}</span>
          <span className={cn("line-clamp-3 text-ink-soft", isCommand && "font-mono text-xs/5")}>
            {isCommand ? decision.subject : nameOf(decision.subject)}
          </span>
          {decision.note && <q className="text-ink-soft">{decision.note}</q>}
          <span className="text-ink-faint text-xs">
            {[!isCommand && t(`kinds.${decision.kind}`), decision.agent, formatDateTime(atMs)]
              .filter(Boolean)
              .join(" · ")}
          </span>
        </span>
      </button>
    </div>
  );
}
