import { create } from "zustand";

export type ScreenName = "settings" | "usage" | "extensions";
export type PanelTab = "changes" | "files" | "activity" | "tasks";

/** A place in a conversation: an item to show, and words to highlight there. */
export interface ChatTarget {
  item?: string;
  query?: string;
}

export type Route =
  | { name: "start" }
  | { name: "chat"; chatId: string; target?: ChatTarget }
  | { name: ScreenName; section?: string };

export interface Panel {
  tab: PanelTab;
  /** What the tab should show: a turn's prompt, a file's path or a task. */
  detail?: string;
}

interface Navigation {
  route: Route;
  /** Where closing a screen leads. */
  behind: Route;
  panel?: Panel;
}

const start: Route = { name: "start" };

export const useNavigation = create<Navigation>(() => ({ route: start, behind: start }));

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
    behind: { name: "chat", chatId },
    panel: state.panel && (chatIn(state) === chatId ? state.panel : { tab: state.panel.tab }),
  }));
}

/** Shows the screen that asks for a folder. */
export function openStart(): void {
  useNavigation.setState({ route: start, behind: start });
}

/** Steps away from chats that no longer exist or are about to go. */
export function leaveChats(chatIds: readonly string[]): void {
  const kept = (route: Route) => (route.name === "chat" && chatIds.includes(route.chatId) ? start : route);
  useNavigation.setState(({ route, behind }) => ({ route: kept(route), behind: kept(behind) }));
}

export function openScreen(name: ScreenName, section?: string): void {
  useNavigation.setState({ route: { name, section } });
}

export function closeScreen(): void {
  useNavigation.setState(({ behind }) => ({ route: behind }));
}

export function openPanel(tab: PanelTab, detail?: string): void {
  useNavigation.setState({ panel: { tab, detail } });
}

export function closePanel(): void {
  useNavigation.setState({ panel: undefined });
}
