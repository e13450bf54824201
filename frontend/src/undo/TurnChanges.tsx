import { FileDiff, Undo2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { openPanel } from "@/state/navigation";
import { Button } from "@/ui";
import { openRewind, useOverview } from "./store";
import { UndoneBadge } from "./UndoneBadge";
import { describeCounts } from "./words";

/** In a turn's footer: what it changed, with Review and Undo. */
export function TurnChanges({ chatId, prompt }: { chatId: string; prompt: string }) {
  const { t } = useTranslation("undo");
  const summary = useOverview(chatId, (overview) => overview.turns[prompt]);
  if (!summary) return null;
  const parts = [
    describeCounts(t, summary.counts),
    summary.unsure > 0 && t("turn.unsure", { count: summary.unsure }),
    summary.uncovered > 0 && t("turn.uncovered", { count: summary.uncovered }),
  ];
  const line = parts.filter(Boolean).join(" · ");
  const total = Object.values(summary.counts).reduce((sum, count) => sum + count);
  return (
    <div className="mt-3 flex min-h-10 items-center gap-2.5 rounded-xl border bg-surface py-1.5 pr-1.5 pl-3.5">
      <FileDiff className="text-ink-faint" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-0.5">
        <p className="tabular-nums first-letter:uppercase">{line}</p>
        <UndoneBadge undone={summary.undone} total={total} />
      </div>
      {summary.gone ? (
        <span title={t("turn.goneHint")} className="shrink-0 pr-2 text-ink-faint">
          {t("turn.gone")}
        </span>
      ) : (
        <span className="flex">
          <Button size="sm" variant="ghost" onClick={() => openPanel("changes", prompt)}>
            {t("turn.review")}
          </Button>
          <Button size="sm" variant="ghost" icon={Undo2} onClick={() => openRewind({ prompt })}>
            {t("turn.undo")}
          </Button>
        </span>
      )}
    </div>
  );
}
