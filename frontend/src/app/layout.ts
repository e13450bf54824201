import { useSyncExternalStore } from "react";
import { create } from "zustand";
import { usePreferences } from "@/desktop/preferences";
import { closePanel, useNavigation } from "./navigation";

/** Widths here are in pixels at the actual size; they grow with the zoom. */
export const sidebarWidths = { min: 208, usual: 256, max: 400 };
export const panelWidths = { min: 340, usual: 400, max: 900 };
const narrowestChat = 460;

export type Pane = "sidebar" | "panel";

interface Layout {
  sidebarOpen: boolean;
  /** Widths set by dragging, which the saved preferences follow. */
  widths: Partial<Record<Pane, number>>;
}

export const useLayout = create<Layout>(() => ({ sidebarOpen: true, widths: {} }));

/** Converts a length on the screen into one at the actual size. */
export function unzoomed(pixels: number): number {
  return (pixels * 100) / usePreferences.getState().zoomPercent;
}

/** A width as a CSS length that follows the zoom. */
export function zoomed(width: number): string {
  return `${width / 16}rem`;
}

function onResize(listener: () => void) {
  addEventListener("resize", listener);
  return () => removeEventListener("resize", listener);
}

/** The widths that the columns get, 0 for a hidden one. In a narrow window the panel takes the sidebar's place. */
export function fitColumns(layout: Layout, panelOpen: boolean, windowWidth: number) {
  const spare = windowWidth - narrowestChat;
  const sidebarRoom = spare - (panelOpen ? panelWidths.min : 0);
  const shown = layout.sidebarOpen && (!panelOpen || sidebarRoom >= sidebarWidths.min);
  const sidebar = shown
    ? Math.max(sidebarWidths.min, Math.min(layout.widths.sidebar ?? sidebarWidths.usual, sidebarRoom))
    : 0;
  const panel = panelOpen
    ? Math.max(panelWidths.min, Math.min(layout.widths.panel ?? panelWidths.usual, spare - sidebar))
    : 0;
  return { sidebar, panel };
}

export function useColumns() {
  const panelOpen = useNavigation(({ route, panel }) => route.name === "chat" && panel !== undefined);
  const windowWidth = useSyncExternalStore(onResize, () => innerWidth);
  const { panes } = usePreferences();
  const { sidebarOpen, widths } = useLayout();
  return fitColumns({ sidebarOpen, widths: { ...panes, ...widths } }, panelOpen, unzoomed(windowWidth));
}

/** Brings the sidebar into view, closing the panel if there is no room for both. */
export function showSidebar(): void {
  useLayout.setState({ sidebarOpen: true });
  if (fitColumns(useLayout.getState(), true, unzoomed(innerWidth)).sidebar === 0) closePanel();
}

export function hideSidebar(): void {
  useLayout.setState({ sidebarOpen: false });
}
