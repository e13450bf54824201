import { useEffect, useState } from "react";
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
  /** Its state or, for a moment after a switch, that of the chat before. */
  state?: State;
  /** By stream id. */
  written: Record<number, Written>;
  activity: Activity[];
}

export const useLive = create<Live>(() => ({ written: {}, activity: [] }));

export function receiveState(next: State): void {
  applyDeltas();
  useLive.setState(({ watched, state, written }) => {
    if (next.id !== watched) return {};
    if (state && state.id !== next.id) return { state: next, written: {} };
    const ended = (state?.streams ?? []).filter(({ id }) => !next.streams.some((stream) => stream.id === id));
    const kept = Object.entries(written).filter(([id]) => !ended.some((stream) => stream.id === Number(id)));
    return { state: share(state, next), written: ended.length > 0 ? Object.fromEntries(kept) : written };
  });
}

/** Deltas that wait for the next frame. Drawing each as it came would leave a busy page no time to paint. */
let pending: Delta[] = [];

function applyDeltas() {
  const deltas = pending;
  pending = [];
  if (deltas.length === 0) return;
  const { watched, written } = useLive.getState();
  const next = { ...written };
  for (const { chat, stream, text, whole, tokens } of deltas) {
    const before = next[stream] ?? { text: "", tokens: 0 };
    if (chat === watched) next[stream] = { text: whole ? text : before.text + text, tokens: tokens ?? before.tokens };
  }
  useLive.setState({ written: next });
}

export function receiveDelta(delta: Delta): void {
  pending.push(delta);
  // A stream's first words do not wait.
  if (!useLive.getState().written[delta.stream]?.text) applyDeltas();
  else if (pending.length === 1) requestAnimationFrame(applyDeltas);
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

/** A chat's folders, the working folder first. */
export function useFolders(chatId: string): string[] {
  return useChat(chatId, ({ folder, setup }) => [folder, ...setup.folders]);
}

/** Every chat that is working or waits for the user. */
export function useActivity(): Activity[] {
  return useLive(({ activity }) => activity);
}

/** The chats that wait for the user. */
export function useWaitingChats(): string[] {
  return useLive(
    useShallow(({ activity }) => activity.filter(({ approvals }) => approvals > 0).map(({ chat }) => chat)),
  );
}

const busyDelayMs = 120;

/** The chats that are at work. It lags a little, which leaves a turn's first frames to the chat on screen. */
export function useBusyChats(): string[] {
  const [activity, setActivity] = useState(() => useLive.getState().activity);
  useEffect(() => {
    const catchUp = () => setActivity(useLive.getState().activity);
    catchUp();
    return useLive.subscribe((live, before) => live.activity !== before.activity && setTimeout(catchUp, busyDelayMs));
  }, []);
  return activity.filter(({ busy }) => busy).map(({ chat }) => chat);
}
