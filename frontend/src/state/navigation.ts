import i18next from "i18next";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { Chats, Shell } from "@/bridge";
import { useLive } from "@/chat/live";
import { toastError } from "@/ui";
import { useChats } from "./chats";
import { recentFolders } from "./recentFolders";

export type ScreenName = "settings" | "usage" | "extensions";
export type PanelTab = "changes" | "files" | "activity" | "tasks";

/** A place in a conversation: an item to show, and words to highlight there. */
export interface ChatTarget {
  item?: string;
  query?: string;
}

export type Route =
  { name: "start" } | { name: "chat"; chatId: string; target?: ChatTarget } | { name: ScreenName; section?: string };

export interface Panel {
  tab: PanelTab;
  /** What the tab should show: a turn's prompt, a file's path or a task. */
  detail?: string;
}

interface Navigation {
  route: Route;

  panel?: Panel;
}

const start: Route = { name: "start" };

/** It outlasts a reload of the page, but not the app. */
export const useNavigation = create<Navigation>()(
  persist((): Navigation => ({ route: start }), {
    name: "navigation",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function useRoute(): Route {
  return useNavigation((state) => state.route);
}

function chatIn({ route }: Navigation): string | undefined {
  return route.name === "chat" ? route.chatId : undefined;
}

/** The chat on screen, if any. */
export function currentChat(): string | undefined {
  return chatIn(useNavigation.getState());
}

export function useCurrentChat(): string | undefined {
  return useNavigation(chatIn);
}

export function openChat(chatId: string, target?: ChatTarget): void {
  useNavigation.setState((state) => ({
    route: { name: "chat", chatId, target },
    panel: state.panel && (chatIn(state) === chatId ? state.panel : { tab: state.panel.tab }),
  }));
}

/** Opens a new chat: in the given folder, else in the one at hand or last used, else in one that the user picks. */
export async function newChat(folder?: string): Promise<void> {
  if (folder) return Chats.NewChat(folder).then(openChat, toastError);
  const { state } = useLive.getState();
  try {
    const usual = state && !state.practice ? state.folder : recentFolders(1, useChats.getState().chats)[0];
    if (usual) return openChat(await Chats.NewChat(usual));
  } catch {
    // The folder may be gone since it was last used; picking another is the way on.
  }
  return pickFolderForChat();
}

/** Asks for a folder and opens a new chat there. */
export async function pickFolderForChat(): Promise<void> {
  const folder = await Shell.PickFolder(i18next.t("app:start.choose")).catch(toastError);
  if (folder) await newChat(folder);
}

/** Steps away from chats that no longer exist or are about to go. */
export function leaveChats(chatIds: readonly string[]): void {
  const shown = currentChat();
  if (shown && chatIds.includes(shown)) useNavigation.setState({ route: start });
}

export function openScreen(name: ScreenName, section?: string): void {
  useNavigation.setState({ route: { name, section } });
}

export function openPanel(tab: PanelTab, detail?: string): void {
  useNavigation.setState({ panel: { tab, detail } });
}

export function closePanel(): void {
  useNavigation.setState({ panel: undefined });
}
