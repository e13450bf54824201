import type { Item } from "@/bridge/generated/timeline";

/** A run of a chat's items without gaps, and how many the chat has. */
export interface ItemWindow {
  items: Item[];
  total: number;
}

export function firstSeq({ items }: ItemWindow): number {
  return items[0]?.seq ?? 0;
}

export function endSeq(window: ItemWindow): number {
  return firstSeq(window) + window.items.length;
}

export function reachesEnd(window: ItemWindow): boolean {
  return endSeq(window) >= window.total;
}

/** An answer is announced again, cut short, whenever a note joins it; its whole text must stay. */
function renew(known: Item | undefined, next: Item): Item {
  const keepsText = next.kind === "answer" && next.truncated && known?.id === next.id && !known.truncated;
  return keepsText ? { ...next, text: known.text, truncated: false } : next;
}

/** Takes in the items that lie inside the window or adjoin it, and ignores the rest. */
export function merge(window: ItemWindow, incoming: readonly Item[], total: number): ItemWindow {
  const bySeq = new Map(window.items.map((item) => [item.seq, item]));
  for (const item of incoming) bySeq.set(item.seq, renew(bySeq.get(item.seq), item));

  let seq = firstSeq(window);
  while (bySeq.has(seq - 1)) seq--;
  const items: Item[] = [];
  for (let item = bySeq.get(seq); item && seq < total; item = bySeq.get(++seq)) items.push(item);
  return { items, total };
}
