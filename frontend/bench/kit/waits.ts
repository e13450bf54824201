import type { App } from "../../e2e/driver";
import { middle, samples } from "./samples";
import { type Sight, timeInput } from "./stopwatch";
import { report } from "./table";

declare global {
  interface Window {
    progressMs?: number;
  }
}

export interface Wait {
  /** Until the result shows. */
  ms: number;
  /** Until a spinner shows, if one does first. */
  progressMs?: number;
}

/** Runs in the page: notes how long after the next click or keystroke a new spinner is painted. */
function watchForProgress() {
  const spinners = () => document.querySelectorAll("[data-spinner]").length;
  const before = spinners();
  const listening = new AbortController();
  window.progressMs = undefined;
  const start = () => {
    listening.abort();
    const at = performance.now();
    const note = () => {
      window.progressMs = performance.now() - at;
    };
    const look = () => {
      if (spinners() > before) setTimeout(note);
      else if (performance.now() - at < 500) requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  };
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, start, { capture: true, signal: listening.signal });
  }
}

/** Like `timeInput`, for a wait that may show progress instead of being short. */
export async function timeWait(app: App, input: () => Promise<unknown>, sight: Sight): Promise<Wait> {
  await app.evaluate(watchForProgress);
  const ms = await timeInput(app, input, sight);
  return { ms, progressMs: (await app.evaluate(() => window.progressMs)) ?? undefined };
}

const answerMs = 100;

/** Reports a click, which must bring its result or a sign of progress within 100 ms. */
export async function reportWait(measure: string, take: (run: number) => Promise<Wait>, runs?: number) {
  const waits = await samples(take, runs);
  const value = middle(waits.map(({ ms }) => ms));
  const target = { atMost: answerMs };
  if (value <= answerMs) return report({ measure, value, target });
  report({ measure, value });
  const sign = middle(waits.map(({ ms, progressMs }) => Math.min(ms, progressMs ?? ms)));
  report({ measure: `${measure}: until progress shows`, value: sign, target });
}
