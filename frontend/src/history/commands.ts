import i18next from "i18next";
import { create } from "zustand";
import { Library, Shell } from "@/bridge";
import type { Chat } from "@/bridge/generated/history";
import { baseName } from "@/i18n";
import { leaveChats, openChat } from "@/state/navigation";
import { toast, toastError, toastWhile } from "@/ui";

const t = i18next.getFixedT(null, "history");

/** The question about chats that is on screen, if any. */
export const useQuestion = create<{ renaming?: Chat; deleting?: readonly Chat[]; savingAsSkill?: Chat }>(() => ({}));

export function titleOf(chat: Chat): string {
  return chat.title || t("untitled");
}

function idsOf(chats: readonly Chat[]): string[] {
  return chats.map(({ id }) => id);
}

export async function rename(chat: Chat, name: string): Promise<void> {
  if (name.trim() === chat.title) return;
  await Library.RenameChat(chat.id, name);
  toast(t("done.renamed"), { undo: () => Library.RenameChat(chat.id, titleOf(chat)) });
}

export async function pin(chats: readonly Chat[], pinned: boolean): Promise<void> {
  const ids = idsOf(chats.filter((chat) => !chat.pinned === pinned));
  await Library.PinChats(ids, pinned);
  toast(t(pinned ? "done.pinned" : "done.unpinned", { count: ids.length }), {
    undo: () => Library.PinChats(ids, !pinned),
  });
}

export async function archive(chats: readonly Chat[], archived: boolean): Promise<void> {
  const ids = idsOf(chats.filter((chat) => !chat.archived === archived));
  await Library.ArchiveChats(ids, archived);
  toast(t(archived ? "done.archived" : "done.unarchived", { count: ids.length }), {
    undo: () => Library.ArchiveChats(ids, !archived),
  });
}

/** Deletes chats, for good once the offer to undo it has passed. */
export async function remove(chats: readonly Chat[]): Promise<void> {
  const ids = idsOf(chats);
  await Library.DeleteChats(ids);
  leaveChats(ids);
  toast(t("done.deleted", { count: ids.length }), {
    undo: () => Library.RestoreChats(ids),
    onExpire: () => Library.PurgeChats(ids).catch(toastError),
  });
}

/** Opens a new chat with everything before a message, or with the whole chat. */
export async function fork(chatId: string, before = ""): Promise<void> {
  const words = { pattern: t("forkTitle", { title: "{{title}}" }), untitled: t("untitled") };
  openChat((await toastWhile(t("working.fork"), Library.ForkChat(chatId, before, words))).id);
}

function saved(path: string) {
  if (path) toast(t("done.saved", { name: baseName(path) }));
}

export async function exportMarkdown(chat: Chat): Promise<void> {
  const codes = ["interrupted", "compacted", "cleared", "branched", "apiError"];
  const labels = {
    user: t("export.user"),
    assistant: t("export.assistant"),
    thinking: t("export.thinking"),
    notices: Object.fromEntries(codes.map((code) => [code, t(`export.${code}`)])),
  };
  saved(await toastWhile(t("working.export"), Library.ExportMarkdown(chat.id, t("export.title"), labels)));
}

export async function exportTranscript(chat: Chat): Promise<void> {
  saved(await toastWhile(t("working.export"), Library.ExportTranscript(chat.id, t("export.title"))));
}

export async function copyResumeCommand(chat: Chat): Promise<void> {
  await Library.CopyResumeCommand(chat.id);
  toast(t("done.copied"));
}

export async function locateFolder(chat: Chat): Promise<void> {
  const folder = await Shell.PickFolder(t("missing.pick", { name: baseName(chat.folder) }));
  if (folder) await Library.MoveChat(chat.id, folder);
}

export async function rebuild(): Promise<void> {
  await Library.Rebuild();
  toast(t("done.rebuilt"));
}
