import { useCallback, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { on, onGap } from "./client";
import type { Events } from "./generated/events";

/** Listens for an event while the calling component is on screen. */
export function useEvent<Name extends keyof Events>(name: Name, listener: (data: Events[Name]) => void): void {
  const receive = useEffectEvent(listener);
  useEffect(() => on(name, (data) => receive(data)), [name]);
}

export interface Query<Data> {
  /** The answer for the current `deps`. It stays while a reload is under way. */
  data: Data | undefined;
  /** The last answer for any `deps`, for a list that should not blink as the user types. */
  latest: Data | undefined;
  error: unknown;
  /** Whether the current `deps` have neither an answer nor an error yet. */
  loading: boolean;
  reload: () => void;
}

interface Outcome<Data> {
  asked?: object;
  data?: Data;
  latest?: Data;
  error?: unknown;
}

/**
 * Fetches data, and again when `deps` change, one of `events` happens or events were missed.
 * One call runs at a time, so a burst of events costs one more call and answers never cross.
 */
export function useQuery<Data>(
  fetch: () => Promise<Data>,
  deps: readonly unknown[],
  events: readonly (keyof Events)[] = [],
): Query<Data> {
  // biome-ignore lint/correctness/useExhaustiveDependencies: the caller's list names the question
  const asked = useMemo(() => ({}), deps);
  const [outcome, setOutcome] = useState<Outcome<Data>>({});
  const fetchNow = useEffectEvent(fetch);
  const refresh = useRef(() => {});
  const names = events.join();

  useEffect(() => {
    let wanted = true;
    let running = false;
    let stale = false;

    async function run() {
      stale = true;
      if (running) return;
      running = true;
      while (stale && wanted) {
        stale = false;
        try {
          const data = await fetchNow();
          if (wanted) setOutcome({ asked, data, latest: data });
        } catch (error) {
          if (wanted) setOutcome((last) => ({ ...(last.asked === asked && last), asked, error }));
        }
      }
      running = false;
    }

    refresh.current = run;
    const stops = [onGap(run), ...names.split(",").map((name) => on(name as keyof Events, run))];
    void run();
    return () => {
      wanted = false;
      for (const stop of stops) stop();
    };
  }, [asked, names]);

  const reload = useCallback(() => void refresh.current(), []);
  const current = outcome.asked === asked ? outcome : undefined;
  return { data: current?.data, latest: outcome.latest, error: current?.error, loading: !current, reload };
}
