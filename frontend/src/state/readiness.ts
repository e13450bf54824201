import { create } from "zustand";
import { Account, inTurn, on, onGap, Setup } from "@/bridge";
import type { Overview } from "@/bridge/generated/account";
import type { Status } from "@/bridge/generated/install";
import { loadPreferences } from "./preferences";

interface Readiness {
  engine?: Status;
  account?: Overview;
  error?: unknown;
  /** Set once the first-run steps are behind the user. A later problem shows where it arises. */
  admitted: boolean;
}

export const useReadiness = create<Readiness>(() => ({ admitted: false }));

export function admit(): void {
  useReadiness.setState({ admitted: true });
}

const asking = inTurn();

/** Asks again. Answers are applied in the order in which they were asked for. */
export function refreshReadiness(alongside?: Promise<unknown>): void {
  asking(() => Promise.all([Setup.GetEngine(), Account.GetOverview(), alongside]))
    .then(([engine, account]) =>
      useReadiness.setState(({ admitted }) => ({
        engine,
        account,
        error: undefined,
        admitted: admitted || (engine.ready && account.inUse !== undefined),
      })),
    )
    .catch((error: unknown) => useReadiness.setState({ error }));
}

/** Neither answer waits for the keychain, the login shell or the engine. */
export function watchReadiness(): void {
  const refresh = () => refreshReadiness();
  on("install.changed", refresh);
  on("account.changed", refresh);
  onGap(refresh);
  refreshReadiness(loadPreferences());
}

/** Whether the app is on screen. A search for the engine is expected to succeed. */
export function showsApp({ admitted, engine, account }: Readiness): boolean {
  return admitted || (engine?.searching === true && account?.inUse !== undefined);
}

/** Resolves once `holds` does. */
export function whenReady(holds: (state: Readiness) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const stop = useReadiness.subscribe(check);
    function check(state: Readiness) {
      if (!holds(state)) return;
      stop();
      resolve();
    }
    check(useReadiness.getState());
  });
}
