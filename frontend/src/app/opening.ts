import { create } from "zustand";
import { useWatchedChat } from "@/chat";
import { watchChat } from "@/chat/watch";
import { createTranscript, type Transcript } from "@/conversation/transcript";
import { currentChat, type Route, useNavigation } from "@/state/navigation";

interface Opened {
  /** The items of the chat that the route names. */
  transcript?: Transcript;
  previous?: Transcript;
  /** Why its live state could not be had. */
  error?: unknown;
}

export const useOpened = create<Opened>(() => ({}));

/** The items of the chat on screen, which is the one before until the next one's live state is there. */
export function useShownTranscript(): Transcript | undefined {
  const live = useWatchedChat(({ id }) => id);
  return useOpened(({ transcript, previous }) => (previous && previous.chatId === live ? previous : transcript));
}

/** Asks for the live state of the chat that the route names. */
export function watchCurrentChat(items?: Promise<void>): void {
  const chatId = currentChat();
  useOpened.setState({ error: undefined });
  watchChat(chatId, items).catch((error: unknown) => chatId === currentChat() && useOpened.setState({ error }));
}

/** Asks for each chat as the route comes to it, so that the backend reads while the page redraws. */
export function followRoute(): void {
  let stopFollowing: (() => void) | undefined;

  function open(route: Route) {
    const { chatId, target } = route.name === "chat" ? route : {};
    const before = useOpened.getState().transcript;
    if (chatId === before?.chatId) return void before?.open(target);
    const transcript = chatId === undefined ? undefined : createTranscript(chatId);
    stopFollowing?.();
    stopFollowing = transcript?.follow();
    useOpened.setState({ transcript, previous: transcript && before });
    watchCurrentChat(transcript?.open(target));
  }

  useNavigation.subscribe(({ route }, before) => route !== before.route && open(route));
  open(useNavigation.getState().route);
}
