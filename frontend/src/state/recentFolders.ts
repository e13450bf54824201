import type { Chat } from "@/bridge/generated/history";

/** The folders of the latest chats, the most recent first. */
export function recentFolders(count: number, newestFirst: readonly Chat[] = []): string[] {
  const folders = new Set<string>();
  for (const { folder, practice } of newestFirst) {
    if (folder && !practice && folders.add(folder).size === count) break;
  }
  return [...folders];
}
