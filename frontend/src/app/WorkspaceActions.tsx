import { BellDot, Blocks, ChartColumn, FolderOpen, PanelLeft, Settings, SquarePen } from "lucide-react";
import { useAction } from "@/state/actions";
import { hideSidebar, showSidebar, useColumns } from "@/state/layout";
import { newChat, openScreen, pickFolderForChat } from "@/state/navigation";
import { nextWaitingShortcut, openNextWaiting } from "@/state/waiting";
import { sidebarShortcut } from "./SidebarToggle";

/** Offers the commands that work on every screen. */
export function WorkspaceActions() {
  const sidebarShown = useColumns().sidebar > 0;
  useAction({ id: "chat.new", label: "app:actions.newChat", icon: SquarePen, shortcut: "mod+n", run: newChat });
  useAction({
    id: "chat.newInFolder",
    label: "app:actions.newChatInFolder",
    icon: FolderOpen,
    shortcut: "mod+o",
    run: pickFolderForChat,
  });
  useAction({
    id: "chat.nextWaiting",
    label: "app:actions.nextWaiting",
    icon: BellDot,
    shortcut: nextWaitingShortcut,
    run: openNextWaiting,
  });
  useAction({
    id: "screen.settings",
    label: "app:actions.settings",
    icon: Settings,
    shortcut: "mod+,",
    run: () => openScreen("settings"),
  });
  useAction({ id: "screen.usage", label: "app:actions.usage", icon: ChartColumn, run: () => openScreen("usage") });
  useAction({
    id: "screen.extensions",
    label: "app:actions.extensions",
    icon: Blocks,
    run: () => openScreen("extensions"),
  });
  useAction({
    id: "sidebar.toggle",
    label: sidebarShown ? "app:sidebar.hide" : "app:sidebar.show",
    icon: PanelLeft,
    shortcut: sidebarShortcut,
    run: sidebarShown ? hideSidebar : showSidebar,
  });
  return null;
}
