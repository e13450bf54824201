import { Chats, inTurn, useQuery } from "@/bridge";
import type { Catalog, Setup } from "@/bridge/generated/chat";
import { chatState } from "@/chat";
import { toastError } from "@/ui";

const nothing: Catalog = { commands: [], models: [], agents: [] };

/** The commands, models and agents that a chat's engine offers. */
export function useCatalog(chatId: string): Catalog {
  return useQuery(() => Chats.GetCatalog(chatId), [chatId], ["catalog.changed"]).data ?? nothing;
}

const changing = inTurn();

export function changeSetup(chatId: string, change: (setup: Setup) => Partial<Setup>): void {
  changing(async () => {
    const setup = chatState(chatId)?.setup;
    if (setup) await Chats.SetSetup(chatId, { ...setup, ...change(setup) });
  }).catch(toastError);
}
