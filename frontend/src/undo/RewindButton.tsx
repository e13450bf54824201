import type { Item } from "@/bridge/generated/timeline";

/** On a user's message: Rewind to here. */
export function RewindButton(_props: { chatId: string; item: Item }) {
  return null;
}
