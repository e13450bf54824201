import { useEffect, useEffectEvent } from "react";

/** Calls `listener` when the user comes back to the window, perhaps having changed files in another program. */
export function useReturn(listener: () => void): void {
  const receive = useEffectEvent(listener);
  useEffect(() => {
    const onFocus = () => receive();
    addEventListener("focus", onFocus);
    return () => removeEventListener("focus", onFocus);
  }, []);
}
