import type { ReactNode } from "react";
import { refreshReadiness, showsApp, useReadiness, watchReadiness } from "@/state/readiness";
import { SlowStart } from "@/storage/SlowStart";
import { deferred, ErrorNotice } from "@/ui";

const FirstRun = deferred(async () => (await import("./FirstRun")).FirstRun, null);

// Asked while the page loads, so that the answers are there by the first render.
watchReadiness();

/** Shows the first-run steps that are still open, and otherwise the app. */
export function SetupGate({ children }: { children: ReactNode }) {
  return useReadiness(showsApp) ? children : <Steps />;
}

function Steps() {
  const { engine, error } = useReadiness();
  if (!engine && !error) return <SlowStart />;
  if (!engine) return <ErrorNotice error={error} onRetry={() => refreshReadiness()} className="m-8" />;
  return <FirstRun engine={engine} />;
}
