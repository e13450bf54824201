import type { KeyboardEvent as ReactKeyboardEvent } from "react";

type AnyKeyEvent = KeyboardEvent | ReactKeyboardEvent;

export const isMac = navigator.userAgent.includes("Mac");

/**
 * Whether the key belongs to an input method. WebKit ends the composition before it sends the
 * confirming Enter, so only the legacy key code tells that one from a real Enter.
 */
export function isComposing(event: AnyKeyEvent): boolean {
  const native = "nativeEvent" in event ? event.nativeEvent : event;
  return native.isComposing || native.keyCode === 229;
}

/** Whether the user pressed Enter to submit: no Shift, and no input method at work. */
export function isEnter(event: AnyKeyEvent): boolean {
  return event.key === "Enter" && !event.shiftKey && !isComposing(event);
}

/** Whether the event is a shortcut such as "mod+shift+f". "mod" is ⌘ on a Mac and Ctrl elsewhere. */
export function matchesShortcut(event: AnyKeyEvent, shortcut: string): boolean {
  const keys = shortcut.toLowerCase().split("+");
  const mod = keys.includes("mod");
  return (
    event.key.toLowerCase() === keys.at(-1) &&
    event.metaKey === (mod && isMac) &&
    event.ctrlKey === (keys.includes("ctrl") || (mod && !isMac)) &&
    event.shiftKey === keys.includes("shift") &&
    event.altKey === keys.includes("alt")
  );
}

const keyNames: Record<string, string> = {
  escape: "Esc",
  arrowup: "↑",
  arrowdown: "↓",
  arrowleft: "←",
  arrowright: "→",
  ...(isMac ? { mod: "⌘", shift: "⇧", alt: "⌥", ctrl: "⌃", enter: "↩" } : { mod: "Ctrl" }),
};

/** A shortcut as this system writes it: "⌘K" or "Ctrl+K". */
export function formatShortcut(shortcut: string): string {
  return shortcut
    .split("+")
    .map((key) => keyNames[key.toLowerCase()] ?? key.charAt(0).toUpperCase() + key.slice(1))
    .join(isMac ? "" : "+");
}
