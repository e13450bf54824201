import { useTranslation } from "react-i18next";
import { useChat } from "@/chat";
import { openPanel } from "@/state/navigation";

/** A count of the chat's running tasks, which leads to their panel. */
export function RunningTasks({ chatId }: { chatId: string }) {
  const { t } = useTranslation("tasks");
  const count = useChat(
    chatId,
    ({ tasks }) => tasks.filter((task) => task.status === "running" && !task.ambient).length,
  );
  if (count === 0) return null;
  return (
    <button
      type="button"
      onClick={() => openPanel("tasks")}
      className="flex items-center gap-1.5 rounded px-1 font-medium text-accent-ink text-xs hover:underline"
    >
      <span className="size-1.5 rounded-full bg-accent" />
      {t("count", { count })}
    </button>
  );
}
