import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import { useChat } from "@/chat";
import { ErrorNotice, Loading } from "@/ui";
import { Announcer } from "./Announcer";
import { TranscriptContext } from "./context";
import { FindBar } from "./FindBar";
import { Log } from "./Log";
import type { Transcript } from "./transcript";
import { Welcome } from "./Welcome";

/** Everything said and done in a chat. */
export function Conversation({ transcript }: { transcript: Transcript }) {
  const { t } = useTranslation("conversation");
  const epoch = useStore(transcript.store, (state) => state.epoch);
  const error = useStore(transcript.store, (state) => state.error);
  const noItems = useStore(transcript.store, (state) => state.total === 0);
  const nothingLive = useChat(
    transcript.chatId,
    ({ outbox, streams, status }) =>
      status === "idle" && streams.length === 0 && !outbox.some((m) => m.stage === "sent"),
  );
  return (
    <TranscriptContext value={transcript}>
      <div className="relative flex min-h-0 flex-1 flex-col">
        <FindBar />
        <ErrorNotice className="m-4" error={error} onRetry={transcript.reload} />
        {epoch === 0 && !error && <Loading />}
        {/* A log would read out every row that scrolls into view; the Announcer speaks instead. */}
        <div
          role="log"
          aria-live="off"
          aria-label={t("label")}
          className="relative flex min-h-0 flex-1 flex-col empty:hidden"
        >
          {epoch > 0 && (noItems && nothingLive ? <Welcome /> : <Log key={epoch} />)}
        </div>
        <Announcer />
      </div>
    </TranscriptContext>
  );
}
