import i18next from "i18next";
import { create } from "zustand";
import { inTurn, on, Window } from "@/bridge";
import type { Preferences } from "@/bridge/generated/window";
import { setLanguage } from "@/i18n";
import { setTheme, toastError } from "@/ui";

/** The window's preferences. They are in place before SetupGate shows anything. */
export const usePreferences = create<Preferences>(() => ({
  theme: "system",
  language: "system",
  zoomPercent: 100,
  notify: true,
  panes: {},
}));

async function apply(preferences: Preferences): Promise<void> {
  if (preferences.theme !== usePreferences.getState().theme) Window.SetFrameTheme(preferences.theme).catch(toastError);
  usePreferences.setState(preferences);
  setTheme(preferences.theme);
  // Every size is in rem. CSS zoom would misplace menus and virtual rows.
  document.documentElement.style.fontSize = `${preferences.zoomPercent}%`;
  await setLanguage(preferences.language);
}

/** Applies the saved preferences, now and whenever they change. */
export async function loadPreferences(): Promise<void> {
  i18next.on("languageChanged", (language) => void Window.SetMenuLanguage(language).catch(toastError));
  on("appearance.changed", ({ preferences }) => apply(preferences));
  await apply(await Window.GetPreferences());
}

const saving = inTurn();

/** Saves a change. Changes take turns, so each sees the one before. */
export function changePreferences(change: (current: Preferences) => Partial<Preferences>): void {
  saving(async () => {
    const current = await Window.GetPreferences();
    await Window.SetPreferences({ ...current, ...change(current) });
  }).catch(toastError);
}

const zoomStep = 10;

/** Zooms in or out by one step, or back to the actual size. */
export function zoom(direction: -1 | 0 | 1): void {
  changePreferences(({ zoomPercent }) => ({ zoomPercent: direction ? zoomPercent + direction * zoomStep : 100 }));
}

export function rememberPaneWidth(name: string, width: number): void {
  changePreferences(({ panes }) => ({ panes: { ...panes, [name]: width } }));
}
