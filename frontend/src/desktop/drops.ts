import { onDrop, Window } from "@/bridge";
import { isMac, toastError } from "@/ui";

/** The web view's own menu, wanted for copy and paste, would offer to open a link in the window. */
function holdLinkMenu(event: MouseEvent) {
  if (event.target instanceof Element && event.target.closest("a[href], img")) event.preventDefault();
}

/** Sends dropped paths to the backend, and keeps the page in place, until the returned function is called. */
export function watchDrops(): () => void {
  const stop = new AbortController();
  // On a Mac, Wails also reports a dropped link, as the path part of its address.
  let holdsNoFile = false;
  window.addEventListener(
    "dragenter",
    (event) => {
      holdsNoFile = isMac && !event.dataTransfer?.types.includes("Files");
    },
    { capture: true, signal: stop.signal },
  );
  const stopDrops = onDrop((paths) => holdsNoFile || void Window.Drop(paths).catch(toastError));
  window.addEventListener("contextmenu", holdLinkMenu, stop);
  return () => {
    stopDrops();
    stop.abort();
  };
}
