import { Bot, ChevronRight, CircleCheck, CircleSlash, CircleX, PictureInPicture2, Square } from "lucide-react";
import { type ComponentType, useLayoutEffect } from "react";
import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import type { Task, TaskStatus } from "@/bridge/generated/chat";
import type { Item } from "@/bridge/generated/timeline";
import { useChat } from "@/chat";
import { formatDuration } from "@/i18n";
import { Card, cn, Disclosure, IconButton, Spinner, toastError, useNow } from "@/ui";
import { useChatId, useFold, useTranscript, useWaitingForUser } from "./context";
import { RetryStatus } from "./RetryStatus";
import { Sought } from "./Sought";
import { inWords } from "./sentences";

/** The kind that most subagents are, which is not worth naming. */
const ordinaryType = "general-purpose";

const marks = {
  running: <Bot className="text-accent-ink" />,
  completed: <CircleCheck className="text-success" />,
  failed: <CircleX className="text-attention-ink" />,
  stopped: <CircleSlash className="text-ink-faint" />,
};

/** The task knows best: a call returns at once when its subagent moves to the background. */
function statusOf({ tool }: Item, task: Task | undefined, live: boolean): TaskStatus {
  if (task) return task.status;
  if (tool?.status === "pending") return live ? "running" : "stopped";
  return tool?.status === "failed" ? "failed" : "completed";
}

function Elapsed({ task }: { task: Task }) {
  const now = useNow(task.status === "running");
  const elapsedMs = (task.endedAtMs ?? now) - task.startedAtMs;
  return (
    elapsedMs >= 1000 && (
      <span className="shrink-0 text-ink-faint text-xs tabular-nums">{formatDuration(elapsedMs)}</span>
    )
  );
}

function Controls({ itemId, task }: { itemId: string; task: Task }) {
  const { t } = useTranslation("conversation");
  const chatId = useChatId();
  return (
    <div className="flex pr-2">
      {!task.background && (
        <IconButton
          size="sm"
          icon={PictureInPicture2}
          label={t("agent.background")}
          onClick={() => Chats.Background(chatId, itemId).catch(toastError)}
        />
      )}
      <IconButton
        size="sm"
        icon={Square}
        className="[&_rect]:origin-center [&_rect]:scale-60 [&_rect]:fill-current"
        label={t("agent.stop")}
        onClick={() => Chats.StopTask(chatId, task.id).catch(toastError)}
      />
    </div>
  );
}

interface AgentCardProps {
  item: Item;
  live: boolean;
  /** Draws the subagent's own conversation. */
  thread: ComponentType<{ parent: string; working: boolean }>;
}

/** A subagent: what it was asked, how it is getting on, and its conversation on request. */
export function AgentCard({ item, live, thread: Thread }: AgentCardProps) {
  const { t } = useTranslation("conversation");
  const { chatId, store } = useTranscript();
  const task = useChat(chatId, ({ tasks }) => tasks.findLast((candidate) => candidate.item === item.id));
  const retry = useChat(chatId, ({ retries }) => retries.find(({ parent }) => parent === item.id));
  const waiting = useWaitingForUser();
  const asking = useChat(chatId, ({ approvals }) => !!task && approvals.some(({ agentId }) => agentId === task.id));
  const [open, toggle] = useFold(item.id);

  useLayoutEffect(() => {
    store.setState(({ cardsShown }) => ({ cardsShown: [...cardsShown, item.id] }));
    return () => store.setState(({ cardsShown }) => ({ cardsShown: cardsShown.filter((id) => id !== item.id) }));
  }, [store, item.id]);

  const status = statusOf(item, task, live);
  const running = status === "running";
  const title = item.tool?.description || t("agent.name");
  const type = task?.agentType ?? item.tool?.subject;
  const progress = [
    t(running && task?.background ? "agent.inBackground" : `agent.${status}`),
    running && task?.summary,
  ];
  const facts = [
    type && type !== ordinaryType ? t("agent.ofType", { type: inWords(type) }) : t("agent.name"),
    ...(asking ? [t("status.waiting")] : progress),
  ];
  const cause = item.tool?.output ?? task?.error;

  return (
    <Sought itemId={item.id}>
      <Card role="group" aria-label={title}>
        <div className="flex items-center">
          <button
            type="button"
            data-fold
            aria-expanded={open}
            onClick={toggle}
            className="flex min-w-0 flex-1 items-center gap-2.5 rounded-xl px-3.5 py-2.5 text-left"
          >
            {running && !waiting && !retry ? <Spinner className="text-accent-ink" /> : marks[status]}
            <span className="min-w-0 flex-1 select-text">
              <span className="block truncate font-medium">{title}</span>
              <span title={t("agent.hint")} className="block truncate text-ink-faint text-xs">
                {facts.filter(Boolean).join(" · ")}
              </span>
            </span>
            {task && <Elapsed task={task} />}
            <ChevronRight className={cn("size-3.5 text-ink-faint", open && "rotate-90")} />
          </button>
          {running && task && <Controls itemId={item.id} task={task} />}
        </div>
        {retry && (
          <div className="border-t px-3.5 py-1 *:gap-2.5">
            <RetryStatus retry={retry} />
          </div>
        )}
        {status === "failed" && (
          <div className="border-t py-2 pr-3.5 pl-10">
            <p className="text-attention-ink">{t("agent.gaveUp")}</p>
            {cause && (
              <Disclosure label={t("notice.details")} className="mt-1 text-xs">
                <p className="cursor-text text-ink-soft wrap-anywhere">{cause}</p>
              </Disclosure>
            )}
          </div>
        )}
        {open && (
          <div className="border-t px-3.5 pb-3 empty:hidden">
            <Thread parent={item.id} working={running} />
          </div>
        )}
      </Card>
    </Sought>
  );
}
