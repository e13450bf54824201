import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Turn } from "@/bridge/generated/timeline";
import { useChat } from "@/chat";
import { formatDuration, formatMoney, formatWords } from "@/i18n";
import { TurnChanges } from "@/undo/TurnChanges";
import { useChatId } from "./context";

/** Closes a turn with its time, its estimated cost and what it changed. */
export function TurnFooter({ turn, children }: { turn?: Turn; children?: ReactNode }) {
  const { t } = useTranslation("conversation");
  const chatId = useChatId();
  const practice = useChat(chatId, (state) => state.practice);
  const priced = turn && !turn.costUnknown && !practice && turn.costUsd > 0;
  // The time alone would say nothing of a turn that failed before it began.
  const worked = turn && (children || turn.outputTokens > 0);
  return (
    <>
      {turn && <TurnChanges chatId={chatId} prompt={turn.prompt} />}
      <div className="mt-1.5 flex min-h-7 items-center gap-x-2.5 text-ink-faint text-xs empty:hidden">
        {children && <div className="-mr-1 -ml-1.5 flex">{children}</div>}
        {worked && (
          <span title={t("turn.words", { words: formatWords(turn.outputTokens) })} className="tabular-nums">
            {formatDuration(turn.durationMs)}
            {priced && ` · ${t("turn.cost", { amount: formatMoney(turn.costUsd) })}`}
          </span>
        )}
      </div>
    </>
  );
}
