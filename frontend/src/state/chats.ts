import { create } from "zustand";
import { History, on, onGap } from "@/bridge";
import type { Chat } from "@/bridge/generated/history";
import type { Status } from "@/bridge/generated/importer";

interface Chats {
  /** Every chat, newest first; undefined until the first answer. */
  chats?: readonly Chat[];
  status?: Status;
  error?: unknown;
}

/** The page's copy of the list of chats, kept current once `followHistory` has been called. */
export const useChats = create<Chats>(() => ({}));

export function useStoredChat(chatId: string): Chat | undefined {
  return useChats(({ chats }) => chats?.find(({ id }) => id === chatId));
}

/** Whether a terminal has the chat open, so that it cannot go on here. */
export function useIsInTerminal(chatId: string): boolean {
  return useChats(
    ({ chats, status }) =>
      status?.terminals.some(({ session }) => chats?.some((chat) => chat.id === chatId && chat.session === session)) ??
      false,
  );
}

/** Enough to fill the sidebar, so that launch does not wait for a long history. */
const firstScreen = 80;
/** The rest follow once that has been painted. */
const restAfterMs = 200;

const stale = new Set<string>();
let allStale = true;
let refreshing = false;

function show(chats: Chat[]) {
  useChats.setState({ chats: chats.sort((a, b) => b.updatedAtMs - a.updatedAtMs), error: undefined });
}

async function fetchStale() {
  const ids = new Set(stale);
  stale.clear();
  if (!allStale) {
    const changed = await History.ListChats({ ids: [...ids] });
    return show([...(useChats.getState().chats ?? []).filter(({ id }) => !ids.has(id)), ...changed]);
  }
  allStale = false;
  if (!useChats.getState().chats) {
    const first = await History.ListChats({ limit: firstScreen });
    show(first);
    if (first.length < firstScreen) return;
    await new Promise((resolve) => setTimeout(resolve, restAfterMs));
  }
  show(await History.ListChats({}));
}

/** Fetches the given chats again, or all of them. One call runs at a time, so answers never cross. */
export async function refreshChats(ids: readonly string[] = []): Promise<void> {
  allStale ||= ids.length === 0;
  for (const id of ids) stale.add(id);
  if (refreshing) return;
  refreshing = true;
  try {
    while (allStale || stale.size > 0) await fetchStale();
  } catch (error) {
    allStale = true;
    useChats.setState({ error });
  } finally {
    refreshing = false;
  }
}

async function refreshStatus() {
  const before = useChats.getState().status;
  const status = await History.GetImportStatus();
  // An event that came meanwhile is newer.
  if (useChats.getState().status === before) useChats.setState({ status });
}

/** Keeps `useChats` current for the life of the page. */
export function followHistory(): void {
  const refresh = () => {
    void refreshChats();
    refreshStatus().catch((error) => useChats.setState({ error }));
  };
  on("chats.changed", ({ ids }) => refreshChats(ids));
  on("import.changed", (status) => useChats.setState({ status }));
  onGap(refresh);
  refresh();
}
