import { FileDiff, Undo2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { openPanel } from "@/state/navigation";
import { Badge, Button } from "@/ui";
import { openRewind, useOverview } from "./store";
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
    <div className="flex min-h-9 max-w-full items-center gap-2 rounded-lg border bg-surface py-0.5 pr-1 pl-3 text-ink text-sm">
      <FileDiff className="text-ink-faint" />
      <span title={line} className="mr-1 min-w-0 truncate tabular-nums first-letter:uppercase">
        {line}
      </span>
      {summary.undone > 0 && (
        <Badge className="tabular-nums">
          {t(summary.undone < total ? "turn.undone" : "turn.allUndone", { count: summary.undone })}
        </Badge>
      )}
      {summary.gone ? (
        <span className="min-w-24 flex-1 pr-2 text-ink-faint">{t("turn.gone")}</span>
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
