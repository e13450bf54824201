import { Shell } from "@/bridge";
import { toastError } from "@/ui";

function openOutside(event: MouseEvent) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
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
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => event.preventDefault());
}
