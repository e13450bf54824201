import { type ReactNode, useEffect, useState } from "react";

/** Whether the calling component has been on the page for a painted frame. */
export function usePainted(atOnce = false): boolean {
  const [painted, setPainted] = useState(atOnce);
  useEffect(() => {
    if (painted) return;
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => setPainted(true));
    });
    return () => cancelAnimationFrame(frame);
  }, [painted]);
  return painted;
}

/** Lets what the user came to read be painted first. Use it where the room is already set aside. */
export function AfterPaint({ children }: { children: ReactNode }) {
  return usePainted() && children;
}
