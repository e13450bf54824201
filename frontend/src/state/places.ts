import { useEffect } from "react";
import { create } from "zustand";
import { Shell } from "@/bridge";

const useHome = create<string | undefined>(() => undefined);

/** "Letters › bank.txt" for a path in the home folder. Any other path stays whole, so that it passes for nothing else. */
export function placeName(path: string, home = "~"): string {
  const inHome = path.startsWith(home) && /^[/\\]./.test(path.slice(home.length));
  return inHome ? path.slice(home.length + 1).replaceAll(path.charAt(home.length), " › ") : path;
}

/** Returns a way to name paths as a file manager does. */
export function usePlaceName(): (path: string) => string {
  const home = useHome();
  useEffect(() => {
    // Without it, paths are shown whole.
    if (home === undefined) Shell.GetHome().then(useHome.setState, () => {});
  }, [home]);
  return (path) => placeName(path, home);
}
