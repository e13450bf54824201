import { History } from "@/bridge";

const chatsConsidered = 60;

/** The folders of the latest chats, the most recent first. */
export async function recentFolders(): Promise<string[]> {
  const chats = await History.ListChats({ limit: chatsConsidered });
  const own = chats.filter((chat) => chat.folder && !chat.practice).toSorted((a, b) => b.updatedAtMs - a.updatedAtMs);
  return [...new Set(own.map((chat) => chat.folder))];
}
