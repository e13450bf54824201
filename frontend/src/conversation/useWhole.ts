import { useState } from "react";
import { History, useQuery } from "@/bridge";
import type { Item } from "@/bridge/generated/timeline";
import { useChatId, useSought } from "./context";

/** An item that may be cut short, and a way to fetch the rest. A search hit is fetched whole at once. */
export function useWhole(item: Item, atOnce = false) {
  const chatId = useChatId();
  const [asked, setAsked] = useState(false);
  const sought = useSought(item.id);
  if (sought && !asked) setAsked(true);
  const wanted = item.truncated && (atOnce || asked);
  const whole = useQuery(async () => (wanted ? History.LoadWholeItem(chatId, item.id) : undefined), [item, wanted]);
  return {
    item: whole.data ?? item,
    cut: !!item.truncated && !whole.data,
    busy: !!wanted && whole.loading,
    error: whole.error,
    fetchRest: () => (wanted ? whole.reload() : setAsked(true)),
  };
}

export async function wholeText(chatId: string, item: Item): Promise<string> {
  return (item.truncated ? await History.LoadWholeItem(chatId, item.id) : item).text ?? "";
}
