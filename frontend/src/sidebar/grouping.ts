import { create } from "zustand";
import { Library, onGap } from "@/bridge";
import type { Grouping } from "@/bridge/generated/library";
import { toastError } from "@/ui";

/** How the sidebar groups its chats; undefined until the first answer. */
export const useGrouping = create<Grouping | undefined>(() => undefined);

function refresh() {
  Library.GetView().then(({ grouping }) => useGrouping.setState(grouping, true), toastError);
}

/** Keeps `useGrouping` current for the life of the page. */
export function followGrouping(): void {
  onGap(refresh);
  refresh();
}

export function setGrouping(grouping: Grouping): void {
  Library.SetView({ grouping }).then(refresh, toastError);
}
