import { Shell } from "@/bridge";
import { toastError } from "@/ui";

function within(event: Event, selector: string) {
  return event.target instanceof Element && event.target.closest(selector);
}

/** Plain text may still be dragged into a text box. */
function refuseDrop(event: DragEvent) {
  if (
    !within(event, "input, textarea") ||
    event.dataTransfer?.types.some((type) => type === "Files" || type === "text/uri-list")
  )
    event.preventDefault();
}

/** The web view's own menu is for text. Elsewhere it offers Back, Reload and opening a link in place. */
function limitMenu(event: MouseEvent) {
  const onText = within(event, "input, textarea") || getSelection()?.type === "Range";
  if (!onText || within(event, "a[href], img")) event.preventDefault();
}

function openOutside(event: MouseEvent) {
  const link = within(event, "a[href]");
  if (!link) return;
  event.preventDefault();
  const address = link.getAttribute("href") ?? "";
  if (event.button <= 1 && !address.startsWith("#")) Shell.OpenLink(address).catch(toastError);
}

/**
 * The web view has no navigation policy: a followed link, a sent form or a dropped file would
 * replace the app. Links go to the system's browser instead, and the rest goes nowhere.
 */
export function keepWindowInPlace(): void {
  addEventListener("click", openOutside, { capture: true });
  addEventListener("auxclick", openOutside, { capture: true });
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("contextmenu", limitMenu);
  addEventListener("dragover", refuseDrop);
  addEventListener("drop", refuseDrop);
}
