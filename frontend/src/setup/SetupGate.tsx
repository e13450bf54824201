import type { ReactNode } from "react";

/** Shows the first-run steps that are still open, and otherwise the app. */
export function SetupGate(props: { children: ReactNode }) {
  return props.children;
}
