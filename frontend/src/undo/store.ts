import { useEffect } from "react";
import { create } from "zustand";
import { on, onGap, Undo } from "@/bridge";
import type { Overview, Target } from "@/bridge/generated/rewind";

interface UndoState {
  chatId?: string;
  overview?: Overview;
  /** What the Rewind dialog is open for. */
  target?: Target;
}

const useUndo = create<UndoState>(() => ({}));
let asked = 0;

async function refresh() {
  const { chatId } = useUndo.getState();
  if (!chatId) return;
  const turn = ++asked;
  const overview = await Undo.GetOverview(chatId).catch(() => undefined);
  if (overview && turn === asked) useUndo.setState({ overview });
}

function follow(chatId: string) {
  const followed = useUndo.getState().chatId;
  if (followed === chatId) return;
  if (!followed) {
    on("undo.changed", ({ chat }) => chat === useUndo.getState().chatId && void refresh());
    on("undo.spaceChanged", refresh);
    onGap(refresh);
  }
  useUndo.setState({ chatId, overview: undefined, target: undefined });
  void refresh();
}

/** Reads from the open chat's overview, which every turn's footer shares. */
export function useOverview<Part>(chatId: string, select: (overview: Overview) => Part): Part | undefined {
  useEffect(() => follow(chatId), [chatId]);
  return useUndo((state) => (state.chatId === chatId && state.overview ? select(state.overview) : undefined));
}

export function useRewindTarget(chatId: string): Target | undefined {
  return useUndo((state) => (state.chatId === chatId ? state.target : undefined));
}

/** Opens the Rewind dialog. It lives outside the conversation, whose rows come and go. */
export function openRewind(target: Target): void {
  useUndo.setState({ target });
}

export function closeRewind(): void {
  useUndo.setState({ target: undefined });
}
