import { create } from "zustand";

/** What stands in the sidebar's search box. */
export const useSearchText = create(() => "");

export function setSearchText(text: string): void {
  useSearchText.setState(text, true);
}
