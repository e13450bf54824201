import { Approvals } from "@/approvals/Approvals";
import { useWatchedChat } from "@/chat";
import { Composer } from "@/composer/Composer";
import { Conversation } from "@/conversation/Conversation";
import type { Transcript } from "@/conversation/transcript";
import { ChatBanner } from "@/history/ChatBanner";
import { PracticeBanner } from "@/practice/PracticeBanner";
import { TrustDialog } from "@/sandbox/TrustDialog";
import { useColumns } from "@/state/layout";
import { ErrorBoundary, ErrorNotice, Loading } from "@/ui";
import { UndoStatus } from "@/undo/UndoStatus";
import { ChatHeader } from "./ChatHeader";
import { useOpened, watchCurrentChat } from "./opening";
import { Problem } from "./Problem";
import { SidePanel } from "./SidePanel";

/** One chat and its side panel. Key it by the chat's id. */
export function ChatScreen({ transcript }: { transcript: Transcript }) {
  const { chatId } = transcript;
  const error = useOpened((opened) => opened.error);
  const { panelAlone } = useColumns();
  const ready = useWatchedChat(({ id }) => id === chatId);
  return (
    <>
      <main hidden={panelAlone && ready} className="flex min-w-0 flex-1 flex-col contain-strict">
        <ChatHeader chatId={chatId} ready={ready} />
        <ErrorNotice className="m-6" error={error} onRetry={() => watchCurrentChat()} />
        {!ready && !error && <Loading />}
        {ready && (
          <>
            <PracticeBanner chatId={chatId} />
            <ErrorBoundary>
              <Conversation transcript={transcript} />
            </ErrorBoundary>
            <div className="group/dock reading-column flex shrink-0 flex-col gap-2 pt-1 pb-2">
              <ChatBanner chatId={chatId} />
              <Problem chatId={chatId} />
              <ErrorBoundary>
                <UndoStatus chatId={chatId} />
              </ErrorBoundary>
              <ErrorBoundary>
                <Approvals chatId={chatId} />
              </ErrorBoundary>
              <ErrorBoundary>
                {/* In a short window a request needs all the room there is. */}
                <div className="contents short:group-has-data-approval/dock:hidden">
                  <Composer chatId={chatId} />
                </div>
              </ErrorBoundary>
            </div>
            <TrustDialog chatId={chatId} />
          </>
        )}
      </main>
      {ready && <SidePanel chatId={chatId} />}
    </>
  );
}
