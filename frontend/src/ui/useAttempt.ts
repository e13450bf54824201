import { useState } from "react";

export interface Attempt {
  busy: boolean;
  /** Why the last run failed. */
  error: unknown;
  succeeded: boolean;
  run: (work: () => unknown) => Promise<void>;
  /** Forgets the last outcome. */
  reset: () => void;
}

const untried: Omit<Attempt, "run" | "reset"> = { busy: false, error: undefined, succeeded: false };

/** Tracks work that a button starts, for a control that shows the outcome in place. */
export function useAttempt(): Attempt {
  const [state, setState] = useState(untried);

  async function run(work: () => unknown) {
    setState({ ...untried, busy: true });
    try {
      await work();
      setState({ ...untried, succeeded: true });
    } catch (error) {
      setState({ ...untried, error });
    }
  }

  return { ...state, run, reset: () => setState(untried) };
}
