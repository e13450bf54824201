import { onDrop, Window } from "@/bridge";
import { isMac, toastError } from "@/ui";

/** Sends dropped paths to the backend until the returned function is called. */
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

  return () => {
    stopDrops();
    stop.abort();
  };
}
