import { FolderSearch, GitFork, SquareTerminal } from "lucide-react";

import { useTranslation } from "react-i18next";
import { Library, useQuery } from "@/bridge";
import type { Chat } from "@/bridge/generated/history";
import { useChat } from "@/chat";
import { useIsInTerminal, useStoredChat } from "@/state/chats";
import { usePlaceName } from "@/state/places";
import { Button, Notice, toastError, useReturn } from "@/ui";
import { fork, locateFolder } from "./commands";

function StoredChatBanner({ chat }: { chat: Chat }) {
  const { t } = useTranslation("history");
  const nameOf = usePlaceName();
  const problem = useChat(chat.id, (state) => state.problem?.code);
  const { data: missing, reload } = useQuery(() => Library.IsFolderMissing(chat.id), [chat.id, chat.folder, problem]);
  useReturn(reload);
  const inTerminal = useIsInTerminal(chat.id);

  if (missing) {
    const locate = (
      <Button size="sm" variant="primary" onClick={() => locateFolder(chat).catch(toastError)}>
        {t("missing.locate")}
      </Button>
    );
    return (
      <Notice tone="attention" icon={FolderSearch} title={t("missing.title")} actions={locate}>
        {chat.folder ? t("missing.description", { folder: nameOf(chat.folder) }) : t("missing.unknown")}
      </Notice>
    );
  }
  if (!inTerminal) return null;
  const forkIt = (
    <Button size="sm" icon={GitFork} onClick={() => fork(chat.id).catch(toastError)}>
      {t("terminal.fork")}
    </Button>
  );
  return (
    <Notice icon={SquareTerminal} title={t("terminal.title")} actions={forkIt}>
      {t("terminal.description")}
    </Notice>
  );
}

/** Says why a chat cannot go on here as it is, and offers the way on. */
export function ChatBanner({ chatId }: { chatId: string }) {
  const chat = useStoredChat(chatId);
  return chat ? <StoredChatBanner chat={chat} /> : null;
}
