import {
  Archive,
  ArchiveRestore,
  FileBraces,
  FileDown,
  GitFork,
  type LucideIcon,
  Pencil,
  Pin,
  PinOff,
  Sparkles,
  SquareTerminal,
  Trash2,
} from "lucide-react";
import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import type { Chat } from "@/bridge/generated/history";
import { useActivity } from "@/chat";
import { MenuItem, MenuSeparator, toastError } from "@/ui";
import { archive, copyResumeCommand, exportMarkdown, exportTranscript, fork, pin, useQuestion } from "./commands";

export interface Command {
  /** Names its label, under `history:menu`. */
  name: string;
  icon: LucideIcon;
  run: () => Promise<void>;
  startsGroup?: boolean;
}

/** What can be done to several chats at once. */
export function commandsForMany(chats: readonly Chat[]): Record<"pin" | "archive" | "delete", Command> {
  return {
    pin:
      chats.length > 0 && chats.every((chat) => chat.pinned)
        ? { name: "unpin", icon: PinOff, run: () => pin(chats, false) }
        : { name: "pin", icon: Pin, run: () => pin(chats, true) },
    archive:
      chats.length > 0 && chats.every((chat) => chat.archived)
        ? { name: "unarchive", icon: ArchiveRestore, run: () => archive(chats, false), startsGroup: true }
        : { name: "archive", icon: Archive, run: () => archive(chats, true), startsGroup: true },
    delete: { name: "delete", icon: Trash2, run: async () => useQuestion.setState({ deleting: chats }) },
  };
}

/** What can be done to one chat, for its menus and the palette. */
export function useCommands(chat: Chat): Command[] {
  const working = useActivity().some((activity) => activity.chat === chat.id);
  const shared = commandsForMany([chat]);
  const resume = { name: "resume", icon: SquareTerminal, run: () => copyResumeCommand(chat) };
  return [
    { name: "rename", icon: Pencil, run: async () => useQuestion.setState({ renaming: chat }) },
    shared.pin,
    { name: "fork", icon: GitFork, run: () => fork(chat.id) },
    { name: "skill", icon: Sparkles, run: async () => useQuestion.setState({ savingAsSkill: chat }) },
    { name: "markdown", icon: FileDown, run: () => exportMarkdown(chat), startsGroup: true },
    { name: "transcript", icon: FileBraces, run: () => exportTranscript(chat) },
    // Handing a chat to a terminal ends its engine, and the scripted model is not there.
    ...(working || chat.practice ? [] : [resume]),
    shared.archive,
    shared.delete,
  ];
}

export function ChatMenuItems({ chat }: { chat: Chat }) {
  const { t } = useTranslation("history");
  return useCommands(chat).map(({ name, icon, run, startsGroup }) => (
    <Fragment key={name}>
      {startsGroup && <MenuSeparator />}
      <MenuItem icon={icon} onSelect={() => run().catch(toastError)}>
        {t(`menu.${name}`)}
      </MenuItem>
    </Fragment>
  ));
}
