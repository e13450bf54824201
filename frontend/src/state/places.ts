import { useEffect } from "react";
import { create } from "zustand";
import { Shell } from "@/bridge";

const useHome = create<string | undefined>(() => undefined);

let asked = false;

/** Asks once for all who wait. Without an answer paths are shown whole, and the next to need it asks again. */
function askForHome() {
  if (asked) return;
  asked = true;
  Shell.GetHome().then(useHome.setState, () => {
    asked = false;
  });
}

/** "Letters › bank.txt" for a path in the home folder. Any other path stays whole, so that it passes for nothing else. */
export function placeName(path: string, home = "~"): string {
  const inHome = path.startsWith(home) && /^[/\\]./.test(path.slice(home.length));
  return inHome ? path.slice(home.length + 1).replaceAll(path.charAt(home.length), " › ") : path;
}

/** Returns a way to name paths as a file manager does. */
export function usePlaceName(): (path: string) => string {
  const home = useHome();
  useEffect(() => {
    if (home === undefined) askForHome();
  }, [home]);
  return (path) => placeName(path, home);
}
