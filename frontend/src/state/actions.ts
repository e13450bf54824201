import type { LucideIcon } from "lucide-react";
import { useEffect, useRef } from "react";
import { create } from "zustand";
import { isComposing, matchesShortcut, toastError } from "@/ui";

/** A command that the palette, the menus and the keyboard share. */
export interface Action {
  /** Such as "chat.new". */
  id: string;
  /** An i18n key with its namespace, such as "app:newChat". */
  label: string;
  icon?: LucideIcon;
  /** Such as "mod+shift+f". */
  shortcut?: string;
  /** Left out of the palette. */
  hidden?: boolean;
  run: () => unknown;
}

/** The commands that are available now. */
export const useActions = create<Action[]>(() => []);

/** Offers a command until the returned function is called. A later one replaces one with its id. */
export function registerAction(action: Action): () => void {
  useActions.setState((actions) => [...actions.filter(({ id }) => id !== action.id), action], true);
  return () => useActions.setState((actions) => actions.filter((other) => other !== action), true);
}

/** Offers a command while the calling component is on screen and `enabled`. */
export function useAction(action: Action, enabled = true): void {
  const { id, label, icon, shortcut, hidden } = action;
  const latest = useRef(action);
  useEffect(() => {
    latest.current = action;
  });
  useEffect(() => {
    if (enabled) return registerAction({ id, label, icon, shortcut, hidden, run: () => latest.current.run() });
  }, [id, label, icon, shortcut, hidden, enabled]);
}

/** Runs a command if it is available, and reports its failure. */
export async function runAction(id: string): Promise<void> {
  const action = useActions.getState().find((candidate) => candidate.id === id);
  try {
    await action?.run();
  } catch (error) {
    toastError(error);
  }
}

/** Whether an open dialog or menu has the keyboard to itself. */
export function keyboardIsTaken(): boolean {
  return !!document.querySelector(':is([role="dialog"], [role="alertdialog"], [role="menu"])[data-state="open"]');
}

/** Runs the command that a key press stands for. */
export function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || isComposing(event) || keyboardIsTaken()) return;
  const action = useActions.getState().find(({ shortcut }) => shortcut && matchesShortcut(event, shortcut));
  if (!action) return;
  event.preventDefault();
  void runAction(action.id);
}
