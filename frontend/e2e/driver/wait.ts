import { setTimeout as sleep } from "node:timers/promises";

const patienceMs = Number(process.env.STORY_PATIENCE ?? 60) * 1000;

/** An error that no amount of waiting will cure. */
export class Hopeless extends Error {}

/** Retries `attempt` until it returns something truthy without throwing. */
export async function until<T>(what: string, attempt: () => T | Promise<T>, limitMs = patienceMs) {
  const failure = new Error();
  const deadline = Date.now() + limitMs;
  let reason = "";
  for (let pauseMs = 10; Date.now() < deadline; pauseMs = Math.min(pauseMs * 1.5, 250)) {
    try {
      const value = await attempt();
      if (value) return value;
    } catch (error) {
      reason = `: ${error instanceof Error ? error.message : error}`;
      if (error instanceof Hopeless) break;
    }
    await sleep(pauseMs);
  }
  failure.message = `Gave up waiting for ${what}${reason}`;
  throw failure;
}
