import type { ReactNode } from "react";

/** Draws entries that never change places, such as lines of text, so that a position is a sound key. */
export function inOrder<Entry>(
  entries: readonly Entry[],
  draw: (entry: Entry, position: number) => ReactNode,
): ReactNode[] {
  return entries.map(draw);
}
