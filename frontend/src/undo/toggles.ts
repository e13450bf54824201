import { useState } from "react";
import type { Change } from "@/bridge/generated/rewind";

/** The changes for which the user has reversed the default. */
export interface Toggles {
  has: (id: string) => boolean;
  flip: (ids: string[]) => void;
}

export function useToggles(): Toggles {
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  function flip(ids: string[]) {
    const next = new Set(toggled);
    for (const id of ids) if (!next.delete(id)) next.add(id);
    setToggled(next);
  }
  return { has: (id) => toggled.has(id), flip };
}

export function isChosen(change: Change, toggles: Toggles): boolean {
  return Boolean(change.chosen) !== toggles.has(change.id);
}
