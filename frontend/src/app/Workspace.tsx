import { useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useEvent } from "@/bridge";
import { Palette } from "@/palette/Palette";
import { Sidebar } from "@/sidebar/Sidebar";
import { hideSidebar, useColumns, zoomed } from "@/state/layout";
import { leaveChats, useRoute } from "@/state/navigation";
import { DamageNotice } from "@/storage/DamageNotice";
import { cn, deferred, ErrorBoundary } from "@/ui";
import { useShownTranscript } from "./opening";
import { SidebarToggle } from "./SidebarToggle";
import { Splitter } from "./Splitter";
import { StartScreen } from "./StartScreen";
import { WorkspaceActions } from "./WorkspaceActions";

const ChatScreen = deferred(async () => (await import("./ChatScreen")).ChatScreen);

const screens = {
  start: StartScreen,
  settings: deferred(async () => (await import("@/settings/SettingsScreen")).SettingsScreen),
  usage: deferred(async () => (await import("@/usage/UsageScreen")).UsageScreen),
  extensions: deferred(async () => (await import("@/extensions/ExtensionsScreen")).ExtensionsScreen),
};

/** The chat's code loads once the first screen is drawn, well before anyone can click. */
const preloadAfterMs = 120;

function CurrentScreen() {
  const route = useRoute();
  const { sidebar } = useColumns();
  const transcript = useShownTranscript();
  // The chat that is about to go is not drawn once more.
  const chat = useMemo(() => transcript && <ChatScreen transcript={transcript} />, [transcript]);
  if (route.name === "chat") return <ErrorBoundary key={transcript?.chatId}>{chat}</ErrorBoundary>;

  const Screen = screens[route.name];
  return (
    <main className="relative flex min-w-0 flex-1 flex-col contain-strict">
      {sidebar === 0 && <SidebarToggle className="absolute top-2 left-2 z-10 bg-canvas" />}
      <ErrorBoundary key={route.name}>
        <Screen />
      </ErrorBoundary>
    </main>
  );
}

function SidebarColumn() {
  const { t } = useTranslation("app");
  const { sidebar, sidebarFloats } = useColumns();
  return (
    <>
      {sidebarFloats && sidebar > 0 && (
        <button
          type="button"
          aria-label={t("sidebar.hide")}
          onClick={hideSidebar}
          className="fixed inset-0 z-30 bg-scrim"
        />
      )}
      <aside
        aria-label={t("sidebar.label")}
        hidden={sidebar === 0}
        style={{ width: zoomed(sidebar) }}
        className={cn(
          "flex shrink-0 flex-col border-r bg-sidebar",
          sidebarFloats ? "fixed inset-y-0 z-30" : "relative",
        )}
      >
        <ErrorBoundary>
          <Sidebar />
        </ErrorBoundary>
        {!sidebarFloats && <Splitter pane="sidebar" />}
      </aside>
    </>
  );
}

/**
 * The window once set-up is done: the sidebar, and a chat or another screen beside it. That
 * contains its layout, or a keystroke would have WebKit paint the whole window.
 */
export function Workspace() {
  useEvent("chats.deleted", ({ ids }) => leaveChats(ids));
  useEffect(() => {
    const timer = setTimeout(ChatScreen.preload, preloadAfterMs);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div className="flex h-full flex-col">
      <DamageNotice />
      <div className="flex min-h-0 flex-1">
        <SidebarColumn />
        <CurrentScreen />
      </div>
      <WorkspaceActions />
      <Palette />
    </div>
  );
}
