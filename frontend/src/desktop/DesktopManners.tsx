import { Keyboard, Power, Scan, Stethoscope, ZoomIn, ZoomOut } from "lucide-react";
import { useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { useEvent, Window } from "@/bridge";
import { keyboardIsTaken, runAction, useAction, useActions } from "@/state/actions";
import { openScreen } from "@/state/navigation";
import { zoom } from "@/state/preferences";
import { admit, showsApp, useReadiness } from "@/state/readiness";
import { watchDrops } from "./drops";
import { watchFocus } from "./focus";
import { QuitQuestion } from "./QuitQuestion";
import { watchRequests } from "./requests";
import { ShortcutsSheet } from "./ShortcutsSheet";

/** Menus, shortcuts, zoom, dropped folders, focus and launch requests; mounted once, outside SetupGate. */
export function DesktopManners() {
  const [sheet, setSheet] = useState(false);
  useEffect(watchRequests, []);
  useEffect(watchDrops, []);
  useEffect(watchFocus, []);
  useEvent("menu.chosen", ({ action }) => {
    if (action !== "app.quit" && keyboardIsTaken()) return;
    // Most commands come with the app itself, which the first-run steps may still be hiding.
    if (!useActions.getState().some(({ id }) => id === action)) flushSync(admit);
    void runAction(action);
  });

  useAction({ id: "zoom.in", label: "desktop:zoomIn", icon: ZoomIn, shortcut: "mod+=", run: () => zoom(1) });
  useAction({ id: "zoom.out", label: "desktop:zoomOut", icon: ZoomOut, shortcut: "mod+-", run: () => zoom(-1) });
  useAction({ id: "zoom.reset", label: "desktop:zoomReset", icon: Scan, shortcut: "mod+0", run: () => zoom(0) });
  useAction({
    id: "help.shortcuts",
    label: "desktop:shortcuts.title",
    icon: Keyboard,
    shortcut: "mod+/",
    run: () => setSheet(true),
  });
  useAction(
    { id: "help.check", label: "desktop:check", icon: Stethoscope, run: () => openScreen("settings", "check") },
    useReadiness(showsApp),
  );
  useAction({ id: "app.quit", label: "desktop:quit.action", icon: Power, shortcut: "mod+q", run: Window.AskToQuit });

  return (
    <>
      <QuitQuestion />
      {sheet && <ShortcutsSheet onClose={() => setSheet(false)} />}
    </>
  );
}
