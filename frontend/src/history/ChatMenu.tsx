import { Ellipsis } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Chat } from "@/bridge/generated/history";
import { useAction } from "@/state/actions";
import { useStoredChat } from "@/state/chats";
import { IconButton, Menu } from "@/ui";
import { BranchMap } from "./BranchMap";
import { ChatMenuItems, type Command, useCommands } from "./menu";
import { Outline } from "./Outline";

function Offered({ command: { name, icon, run } }: { command: Command }) {
  useAction({ id: `chat.${name}`, label: `history:actions.${name}`, icon, run });
  return null;
}

function OfferedCommands({ chat }: { chat: Chat }) {
  return useCommands(chat).map((command) => <Offered key={command.name} command={command} />);
}

function StoredChatMenu({ chat }: { chat: Chat }) {
  const { t } = useTranslation("history");
  return (
    <>
      <BranchMap chatId={chat.id} />
      <Outline chatId={chat.id} />
      <Menu align="end" trigger={<IconButton icon={Ellipsis} label={t("menu.label")} />}>
        <ChatMenuItems chat={chat} />
      </Menu>
      <OfferedCommands chat={chat} />
    </>
  );
}

/** The chat header's branch map, outline and menu. A chat gets them with its first message. */
export function ChatMenu({ chatId }: { chatId: string }) {
  const chat = useStoredChat(chatId);
  return chat ? <StoredChatMenu chat={chat} /> : null;
}
