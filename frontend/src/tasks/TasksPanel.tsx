import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import type { Task } from "@/bridge/generated/chat";
import { useChat } from "@/chat";
import { Button, EmptyState, toastError } from "@/ui";
import { TaskCard } from "./TaskCard";

/** The side panel's Tasks tab. */
export function TasksPanel({ chatId }: { chatId: string }) {
  const { t } = useTranslation("tasks");
  const tasks = useChat(chatId, (state) => state.tasks);
  if (tasks.length === 0)
    return <EmptyState icon={ListChecks} title={t("empty.title")} description={t("empty.hint")} />;
  const running = tasks.filter(({ status }) => status === "running");
  const ended = tasks.filter(({ status }) => status !== "running").reverse();

  const group = (title: string, members: Task[], action?: ReactNode) =>
    members.length > 0 && (
      <section aria-label={title} className="flex flex-col gap-2">
        <div className="flex h-7 items-center justify-between gap-2 pl-1">
          <h2 className="font-medium text-ink-faint text-xs">{title}</h2>
          {action}
        </div>
        <ul className="flex flex-col gap-2">
          {members.map((task) => (
            <TaskCard key={task.id} chatId={chatId} task={task} />
          ))}
        </ul>
      </section>
    );

  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto p-3">
      {group(
        t("running"),
        running,
        running.filter(({ background }) => !background).length > 1 && (
          <Button size="sm" variant="ghost" onClick={() => Chats.Background(chatId, "").catch(toastError)}>
            {t("backgroundAll")}
          </Button>
        ),
      )}
      {group(t("ended"), ended)}
    </div>
  );
}
