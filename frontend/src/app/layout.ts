import { useSyncExternalStore } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { closePanel, useNavigation } from "./navigation";

/** Widths in CSS pixels. */
export const sidebarWidths = { min: 208, usual: 256, max: 400 };
export const panelWidths = { min: 340, usual: 400, max: 900 };
const narrowestChat = 460;

interface Layout {
  sidebarOpen: boolean;
  sidebarWidth: number;
  panelWidth: number;
}

export const useLayout = create<Layout>()(
  persist((): Layout => ({ sidebarOpen: true, sidebarWidth: sidebarWidths.usual, panelWidth: panelWidths.usual }), {
    name: "layout",
  }),
);

function onResize(listener: () => void) {
  addEventListener("resize", listener);
  return () => removeEventListener("resize", listener);
}

/** The widths that the columns get, 0 for a hidden one. In a narrow window the panel takes the sidebar's place. */
export function fitColumns(layout: Layout, panelOpen: boolean, windowWidth: number) {
  const spare = windowWidth - narrowestChat;
  const sidebarRoom = spare - (panelOpen ? panelWidths.min : 0);
  const shown = layout.sidebarOpen && (!panelOpen || sidebarRoom >= sidebarWidths.min);
  const sidebar = shown ? Math.max(sidebarWidths.min, Math.min(layout.sidebarWidth, sidebarRoom)) : 0;
  const panel = panelOpen ? Math.max(panelWidths.min, Math.min(layout.panelWidth, spare - sidebar)) : 0;
  return { sidebar, panel };
}

export function useColumns() {
  const panelOpen = useNavigation(({ route, panel }) => route.name === "chat" && panel !== undefined);
  const windowWidth = useSyncExternalStore(onResize, () => innerWidth);
  return fitColumns(useLayout(), panelOpen, windowWidth);
}

/** Brings the sidebar into view, closing the panel if there is no room for both. */
export function showSidebar(): void {
  useLayout.setState({ sidebarOpen: true });
  if (fitColumns(useLayout.getState(), true, innerWidth).sidebar === 0) closePanel();
}

export function hideSidebar(): void {
  useLayout.setState({ sidebarOpen: false });
}
