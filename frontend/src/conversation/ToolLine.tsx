import { CircleSlash } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Item, Tool } from "@/bridge/generated/timeline";
import { DiffStat } from "@/ui/DiffView";
import { useFold, useWaitingForUser } from "./context";
import { Line } from "./Line";
import { Sought } from "./Sought";
import { actionIcons, describeTool, progressOf } from "./sentences";
import { ToolDetail } from "./ToolDetail";

/** One tool call as a sentence, with its input and result on request. */
export function ToolLine({ item, tool, live }: { item: Item; tool: Tool; live: boolean }) {
  const { t } = useTranslation("conversation");
  const waiting = useWaitingForUser();
  const progress = progressOf(item, live);
  const fellShort = progress !== "doing" && progress !== "done";
  // Our sentence for a failure says so, but the model's own account of a command does not.
  const needsOutcome = progress === "unfinished" || (fellShort && tool.action === "command" && !!tool.description);
  return (
    <Sought itemId={item.id}>
      <Line
        icon={fellShort ? CircleSlash : actionIcons[tool.action]}
        busy={progress === "doing" && !waiting}
        label={describeTool(t, tool, progress)}
        aside={
          needsOutcome ? (
            <span className="shrink-0 text-ink-faint text-xs">{t(`progress.${progress}`)}</span>
          ) : (
            progress === "done" && tool.diff && <DiffStat {...tool.diff} />
          )
        }
        fold={useFold(item.id)}
      >
        <ToolDetail item={item} />
      </Line>
    </Sought>
  );
}
