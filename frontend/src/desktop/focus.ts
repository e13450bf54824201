import { inTurn, Window } from "@/bridge";
import { toastError } from "@/ui";

const reporting = inTurn();

function report(focused: boolean) {
  reporting(() => Window.SetFocused(focused)).catch(toastError);
}

/** Tells the backend whether the page has the keyboard, until the returned function is called. */
export function watchFocus(): () => void {
  const listening = new AbortController();
  addEventListener("focus", () => report(true), { signal: listening.signal });
  addEventListener("blur", () => report(false), { signal: listening.signal });
  report(document.hasFocus());
  return () => listening.abort();
}
