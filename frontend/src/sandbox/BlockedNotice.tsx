import type { Item } from "@/bridge/generated/timeline";

/** Under a command, folded or not: explains what the sandbox blocked, if anything. */
export function BlockedNotice(_props: { chatId: string; item: Item }) {
  return null;
}
