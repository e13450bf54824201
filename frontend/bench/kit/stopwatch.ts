import type { App, Machine } from "../../e2e/driver";
import type { LaunchOptions } from "../../e2e/driver/app";

/** Text that is in view inside an element. */
export interface Sight {
  /** A CSS selector. */
  within: string;
  text: string;
}

export const places = {
  sidebar: 'nav[aria-label="Chats"]',
  conversation: '[role="log"]',
  results: '[aria-label="Search results"]',
};

type Receiver = (message: string) => void;

declare global {
  interface Window {
    wails?: { Callback?: Receiver; EventsNotify?: Receiver };
    stopwatch: Promise<number>;
    frameGaps: { values: number[]; running: boolean };
  }
}

/** Runs in the page: resolves with the time at which the first frame that shows the sight was painted. */
function seen({ within, text }: Sight) {
  const inView = (root: Element) => {
    if (!root.textContent?.includes(text)) return false;
    const nodes = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
      const parent = nodes.currentNode.parentElement;
      if (!parent || !nodes.currentNode.nodeValue?.includes(text)) continue;
      const box = parent.getBoundingClientRect();
      if (box.bottom > 0 && box.top < innerHeight && getComputedStyle(parent).visibility === "visible") return true;
    }
    return false;
  };

  // A virtual list shows its rows from a resize observer: after the frame's callbacks, yet before its paint.
  // Observers run in rounds, each deeper in the page than the last, so a descent far down has the last word.
  const descent: Element[] = [];
  const lastInFrame = (look: () => void) =>
    requestAnimationFrame(() => {
      while (descent.length < 48) {
        const box = (descent.at(-1) ?? document.documentElement).appendChild(document.createElement("div"));
        if (descent.push(box) === 1) box.style.cssText = "position: fixed; top: 0; width: 1px";
      }
      const steps = descent.slice(-5);
      const observer = new ResizeObserver(() => step());
      const step = () => {
        observer.disconnect();
        const next = steps.shift();
        if (next) observer.observe(next);
        else look();
      };
      step();
    });

  return new Promise<number>((done) => {
    const look = () => {
      if (![...document.querySelectorAll(within)].some(inView)) return void lastInFrame(look);
      // The first task after the frame ends the wait. The backend's messages go ahead of timers.
      const bridge = window.wails ?? {};
      const { Callback, EventsNotify } = bridge;
      const thenEnd = (receive?: Receiver) => (message: string) => {
        done(performance.now());
        receive?.(message);
      };
      Object.assign(bridge, { Callback: thenEnd(Callback), EventsNotify: thenEnd(EventsNotify) });
      setTimeout(() => {
        done(performance.now());
        Object.assign(bridge, { Callback, EventsNotify });
        descent[0]?.remove();
      });
    };
    lastInFrame(look);
  });
}

/** Milliseconds from the last click or keystroke of `input` to the painted frame that shows `sight`. */
export async function timeInput(app: App, input: () => Promise<unknown>, sight: Sight) {
  await app.execute(
    `let at = NaN;
     const listening = new AbortController();
     for (const type of ["pointerdown", "keydown"]) {
       addEventListener(type, (event) => { at = performance.now(); }, { capture: true, signal: listening.signal });
     }
     window.stopwatch = (${seen})(arguments[0]).then((painted) => { listening.abort(); return painted - at; });`,
    [sight],
  );
  await input();
  const ms = await app.evaluate(() =>
    Promise.race([window.stopwatch, new Promise<number>((late) => setTimeout(late, 30_000, 0))]),
  );
  if (ms === 0) throw new Error(`"${sight.text}" never came into view`);
  if (!(ms > 0)) throw new Error(`"${sight.text}" was in view before any input`);
  return ms;
}

/** An early script that logs "seen at <time>". */
export const logWhenSeen = (sight: Sight) =>
  `(${seen})(${JSON.stringify(sight)}).then(() => console.log("seen at " + Date.now()))`;

/** Milliseconds from the start of the process until its page logged "<name> at <time>". */
export const loggedMs = (app: App, name: string) =>
  Number(app.process.output.match(`${name} at (\\d+)`)?.[1]) - app.startedAtMs;

/** Launches a program, and times it from the start of its process to the painted frame that shows `sight`. */
export async function timeLaunch(machine: Machine, sight: Sight, options: LaunchOptions = {}) {
  const app = await machine.launchWith({ ...options, earlyScript: logWhenSeen(sight), attachAfter: "seen at" });
  return { app, ms: loggedMs(app, "seen") };
}

/** The gaps between frames, in milliseconds, while `work` runs. */
export async function frameGaps(app: App, work: () => Promise<unknown>) {
  await app.evaluate(() => {
    const gaps = { values: [] as number[], running: true };
    window.frameGaps = gaps;
    let last: number | undefined;
    const tick = () => {
      const now = performance.now();
      if (last) gaps.values.push(now - last);
      last = now;
      if (gaps.running) requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  });
  await work();
  return app.evaluate(() => {
    window.frameGaps.running = false;
    return window.frameGaps.values;
  });
}
