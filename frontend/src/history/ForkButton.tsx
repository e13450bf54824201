import type { Item } from "@/bridge/generated/timeline";

/** On a user's message: Fork from here. */
export function ForkButton(_props: { chatId: string; item: Item }) {
  return null;
}
