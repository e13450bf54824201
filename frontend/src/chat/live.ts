import { create } from "zustand";
import { useShallow } from "zustand/shallow";
import type { Activity, Delta, State } from "@/bridge/generated/chat";
import { share } from "./share";

/** What a stream has delivered so far. */
export interface Written {
  text: string;
  tokens: number;
}

interface Live {
  /** The chat that the backend reports on. */
  watched?: string;
  state?: State;
  /** By stream id. */
  written: Record<number, Written>;
  activity: Activity[];
}

export const useLive = create<Live>(() => ({ written: {}, activity: [] }));

export function receiveState(next: State): void {
  useLive.setState(({ watched, state, written }) => {
    if (next.id !== watched) return {};
    const ended = (state?.streams ?? []).filter(({ id }) => !next.streams.some((stream) => stream.id === id));
    const kept = Object.entries(written).filter(([id]) => !ended.some((stream) => stream.id === Number(id)));
    return { state: share(state, next), written: ended.length > 0 ? Object.fromEntries(kept) : written };
  });
}

export function receiveDelta({ chat, stream, text, whole, tokens }: Delta): void {
  useLive.setState(({ watched, written }) => {
    if (chat !== watched) return {};
    const before = written[stream] ?? { text: "", tokens: 0 };
    const after = { text: whole ? text : before.text + text, tokens: tokens ?? before.tokens };
    return { written: { ...written, [stream]: after } };
  });
}

export function receiveActivity(next: Activity[]): void {
  useLive.setState(({ activity }) => ({ activity: share(activity, next) }));
}

/** A chat's live state, if it is the one on screen. */
export function chatState(chatId: string): State | undefined {
  const { state } = useLive.getState();
  return state?.id === chatId ? state : undefined;
}

/**
 * Reads the live state of the chat on screen; the result is compared shallowly. The shell draws a
 * chat's parts only once that state is there. Elsewhere, use `useWatchedChat`.
 */
export function useChat<Part>(chatId: string, select: (state: State) => Part): Part {
  return useLive(
    useShallow(({ state }) => {
      if (state?.id !== chatId) throw new Error(`chat ${chatId} is not on screen`);
      return select(state);
    }),
  );
}

/** Reads the live state of the chat on screen, if there is one. */
export function useWatchedChat<Part>(select: (state: State) => Part): Part | undefined {
  return useLive(useShallow(({ state }) => state && select(state)));
}

/** Every chat that is working or waits for the user. */
export function useActivity(): Activity[] {
  return useLive(({ activity }) => activity);
}
