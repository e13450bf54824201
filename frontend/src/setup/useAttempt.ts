import { useState } from "react";

export interface Attempt {
  busy: boolean;
  /** Why the last run failed. */
  error: unknown;
  succeeded: boolean;
  run: (work: () => Promise<unknown>) => Promise<void>;
}

/** Tracks work that a button starts, for a control that shows the outcome in place. */
export function useAttempt(): Attempt {
  const [state, setState] = useState<Omit<Attempt, "run">>({ busy: false, error: undefined, succeeded: false });

  async function run(work: () => Promise<unknown>) {
    setState({ busy: true, error: undefined, succeeded: false });
    try {
      await work();
      setState({ busy: false, error: undefined, succeeded: true });
    } catch (error) {
      setState({ busy: false, error, succeeded: false });
    }
  }

  return { ...state, run };
}
