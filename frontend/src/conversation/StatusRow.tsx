import { Hand } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import { useChat } from "@/chat";
import { Spinner } from "@/ui";
import { useChatId, useTranscript, useWaitingForUser } from "./context";
import { Notes } from "./Notes";
import { RetryStatus } from "./RetryStatus";

/** Notices that have no item to follow, such as a hook that runs at start-up. */
export function LiveNotices() {
  return <Notes notes={useChat(useChatId(), ({ notices }) => notices)} />;
}

/** The main thread's retry, and those of subagents whose cards are folded away or out of view. */
function Retries() {
  const { t } = useTranslation("conversation");
  const { chatId, store } = useTranscript();
  const { retries, tasks } = useChat(chatId, ({ retries, tasks }) => ({ retries, tasks }));
  const cardsShown = useStore(store, (state) => state.cardsShown);
  return retries.map((retry) => {
    const { parent = "" } = retry;
    const who = parent && (tasks.find((task) => task.item === parent)?.description ?? t("agent.name"));
    return !cardsShown.includes(parent) && <RetryStatus key={parent} retry={retry} who={who} />;
  });
}

/** Says that work goes on, unless a row above already shows it. */
function Activity() {
  const { t } = useTranslation("conversation");
  const { chatId, store } = useTranscript();
  const waiting = useWaitingForUser();
  const status = useChat(chatId, (state) => state.status);
  const shownLive = useChat(
    chatId,
    ({ streams, retries, tasks }) =>
      streams.some(({ kind, item }) => kind === "thinking" && !item) ||
      retries.some(({ parent }) => !parent) ||
      tasks.some((task) => task.status === "running" && !task.background && !task.ambient),
  );
  const toolRuns = useStore(store, ({ items }) => items.at(-1)?.tool?.status === "pending");

  if (waiting) {
    return (
      <p className="flex items-center gap-2 py-1 text-attention-ink">
        <Hand />
        {t("status.waiting")}
      </p>
    );
  }
  if (status === "idle" || (status === "working" && (shownLive || toolRuns))) return null;
  return (
    <p className="flex items-center gap-2 py-1 text-ink-soft">
      <Spinner className="text-accent-ink" />
      {t(`status.${status}`)}
    </p>
  );
}

/** The last row of a conversation. It keeps its height, so that the rows above stay still. */
export function StatusRow() {
  return (
    <div className="min-h-9 pb-2">
      <LiveNotices />
      <Retries />
      <Activity />
    </div>
  );
}
