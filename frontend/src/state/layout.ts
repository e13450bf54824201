import { useSyncExternalStore } from "react";
import { create } from "zustand";
import { closePanel, useNavigation } from "./navigation";
import { usePreferences } from "./preferences";

/** Widths here are in pixels at the actual size; they grow with the zoom. */
export const sidebarWidths = { min: 208, usual: 256, max: 400 };
export const panelWidths = { min: 340, usual: 400, max: 900 };
const narrowestChat = 460;

export type Pane = "sidebar" | "panel";

interface Layout {
  sidebarOpen: boolean;
  /** Whether the sidebar shows while it has no room of its own. */
  floatingOpen: boolean;
  /** Widths set by dragging, which the saved preferences follow. */
  widths: Partial<Record<Pane, number>>;
}

export const useLayout = create<Layout>(() => ({ sidebarOpen: true, floatingOpen: false, widths: {} }));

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

export interface Columns {
  /** 0 for a hidden column. */
  sidebar: number;
  panel: number;
  /** With no room beside the screen, the sidebar lies over it. */
  sidebarFloats: boolean;
  /** With no room beside the chat, the panel takes its place. */
  panelAlone: boolean;
}

function sidebarFloats(windowWidth: number): boolean {
  return windowWidth < narrowestChat + sidebarWidths.min;
}

/** Shares out the window's width. The sidebar gives way to the panel, and both give way to the chat. */
export function fitColumns(layout: Layout, panelOpen: boolean, windowWidth: number): Columns {
  const spare = windowWidth - narrowestChat;
  const sidebarRoom = spare - (panelOpen ? panelWidths.min : 0);
  const floats = sidebarFloats(windowWidth);
  const beside = layout.sidebarOpen && sidebarRoom >= sidebarWidths.min;
  const sidebar = beside ? Math.min(layout.widths.sidebar ?? sidebarWidths.usual, sidebarRoom) : 0;
  const panelAlone = panelOpen && spare < panelWidths.min;
  const panel = panelAlone ? windowWidth : Math.min(layout.widths.panel ?? panelWidths.usual, spare - sidebar);
  return {
    sidebar: floats && layout.floatingOpen ? sidebarWidths.usual : sidebar,
    panel: panelOpen ? panel : 0,
    sidebarFloats: floats,
    panelAlone,
  };
}

export function useColumns(): Columns {
  const panelOpen = useNavigation(({ route, panel }) => route.name === "chat" && panel !== undefined);
  const windowWidth = useSyncExternalStore(onResize, () => innerWidth);
  const { panes } = usePreferences();
  const layout = useLayout();
  return fitColumns({ ...layout, widths: { ...panes, ...layout.widths } }, panelOpen, unzoomed(windowWidth));
}

/** Brings the sidebar into view, closing the panel if there is no room for both. */
export function showSidebar(): void {
  useLayout.setState({ sidebarOpen: true, floatingOpen: sidebarFloats(unzoomed(innerWidth)) });
  if (fitColumns(useLayout.getState(), true, unzoomed(innerWidth)).sidebar === 0) closePanel();
}

export function hideSidebar(): void {
  useLayout.setState(sidebarFloats(unzoomed(innerWidth)) ? { floatingOpen: false } : { sidebarOpen: false });
}

// A floating sidebar has done its job once it has led somewhere.
useNavigation.subscribe(({ route }, before) => {
  if (route !== before.route && useLayout.getState().floatingOpen) useLayout.setState({ floatingOpen: false });
});
