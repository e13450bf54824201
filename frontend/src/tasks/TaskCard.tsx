import { Bot, Cog, SquareTerminal } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Chats, useQuery } from "@/bridge";
import type { Task, TaskStatus } from "@/bridge/generated/chat";
import { formatDuration, formatWords } from "@/i18n";
import { openChat, useNavigation } from "@/state/navigation";
import { Badge, Button, Code, Disclosure, ErrorNotice, type Tone, toastError, useNow } from "@/ui";
import { AnsiText } from "@/ui/AnsiText";

const icons = { command: SquareTerminal, agent: Bot, other: Cog };
const tones: Record<TaskStatus, Tone> = {
  running: "accent",
  completed: "success",
  failed: "attention",
  stopped: "neutral",
};

interface TaskProps {
  chatId: string;
  task: Task;
}

export function TaskCard({ chatId, task }: TaskProps) {
  const { t } = useTranslation("tasks");
  const running = task.status === "running";
  const now = useNow(running);
  const wanted = useNavigation((state) => state.panel?.detail === task.id);
  const Icon = icons[task.kind];
  const { item } = task;
  const note = task.error || task.summary;
  const facts = [
    t(`kind.${task.kind}`),
    formatDuration(Math.max(0, (task.endedAtMs ?? now) - task.startedAtMs)),
    task.toolUses > 0 && t("steps", { count: task.toolUses }),
    task.tokens > 0 && t("words", { words: formatWords(task.tokens) }),
  ];
  return (
    <li className="flex gap-2.5 rounded-xl border bg-surface p-3">
      <Icon className="mt-0.5 text-ink-faint" />
      <div className="flex min-w-0 flex-1 flex-col gap-2">
        <div className="flex items-start gap-2">
          <div className="min-w-0 flex-1">
            <p className="line-clamp-3 font-medium wrap-anywhere">{task.description}</p>
            <p title={task.agentType} className="text-ink-faint text-xs tabular-nums">
              {facts.filter(Boolean).join(" · ")}
            </p>
          </div>
          <Badge tone={task.ambient ? "neutral" : tones[task.status]}>
            {t(running && task.background ? "status.background" : `status.${task.status}`)}
          </Badge>
        </div>
        {note && note !== task.description && <p className="line-clamp-4 text-ink-soft wrap-anywhere">{note}</p>}
        {task.kind === "command" && (
          <Disclosure label={t("output")} defaultOpen={wanted}>
            <Output chatId={chatId} task={task} />
          </Disclosure>
        )}
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          {running && (
            <Button size="sm" onClick={() => Chats.StopTask(chatId, task.id).catch(toastError)}>
              {t("stop")}
            </Button>
          )}
          {running && item && !task.background && (
            <Button size="sm" onClick={() => Chats.Background(chatId, item).catch(toastError)}>
              {t("background")}
            </Button>
          )}
          {item && task.kind === "agent" && (
            <Button size="sm" onClick={() => openChat(chatId, { item })}>
              {t("show")}
            </Button>
          )}
        </div>
      </div>
    </li>
  );
}

const refreshMs = 1000;

/** The engine sends no event for new output, so it is asked for while it is in view. */
function Output({ chatId, task: { id, status } }: TaskProps) {
  const { t } = useTranslation("tasks");
  const { latest, error, reload } = useQuery(() => Chats.TaskOutput(chatId, id), [chatId, id, status]);
  useEffect(() => {
    if (status !== "running") return;
    const timer = setInterval(reload, refreshMs);
    return () => clearInterval(timer);
  }, [status, reload]);
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  if (latest === undefined) return null;
  if (!latest.output) return <p className="text-ink-faint">{t("noOutput")}</p>;
  return (
    <>
      {/* A reversed column stays scrolled to its end. */}
      <Code tabIndex={0} className="flex max-h-56 flex-col-reverse">
        <span>
          <AnsiText text={latest.output} />
        </span>
      </Code>
      {latest.truncated && <p className="mt-1 text-ink-faint text-xs">{t("truncated")}</p>}
    </>
  );
}
