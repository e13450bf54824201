import { Window } from "@/bridge";
import { toastError } from "@/ui";

interface DropRuntime {
  OnFileDrop(receive: (x: number, y: number, paths: string[]) => void, onlyOnTargets: boolean): void;
  OnFileDropOff(): void;
}

/** The web view's own menu, wanted for copy and paste, would offer to open a link in the window. */
function holdLinkMenu(event: MouseEvent) {
  if (event.target instanceof Element && event.target.closest("a[href], img")) event.preventDefault();
}

/** Sends dropped paths to the backend, and keeps the page in place, until the returned function is called. */
export function watchDrops(): () => void {
  const runtime = window.runtime as typeof window.runtime & DropRuntime;
  const stop = new AbortController();
  runtime.OnFileDrop((_x, _y, paths) => void Window.Drop(paths).catch(toastError), false);
  window.addEventListener("contextmenu", holdLinkMenu, stop);
  return () => {
    runtime.OnFileDropOff();
    stop.abort();
  };
}
