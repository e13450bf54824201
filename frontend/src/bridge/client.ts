import type { Events } from "./generated/events";
import type { Error as FaultData } from "./generated/fault";

interface Numbered {
  seq: number;
  name: keyof Events;
  data: never;
}

declare global {
  interface Window {
    go: { main: { Bridge: { Call(name: string, args: string): Promise<{ value?: unknown; error?: FaultData }> } } };
    runtime: {
      EventsOn(name: "events", receive: (batch: Numbered[]) => void): void;
      OnFileDrop(receive: (x: number, y: number, paths: string[]) => void, onlyOnTargets: boolean): void;
      OnFileDropOff(): void;
    };
  }
}

/** A failed call, with the code and values that the backend named it by. */
export class Fault extends Error implements FaultData {
  readonly code: string;
  readonly values?: Record<string, string>;
  readonly detail?: string;

  constructor(readonly data: FaultData) {
    super(data.detail ?? data.code);
    this.code = data.code;
    this.values = data.values;
    this.detail = data.detail;
  }
}

/** Calls the backend. Calls that are not awaited can arrive in any order. */
export async function call<T>(name: string, args: unknown[]): Promise<T> {
  const reply = await window.go.main.Bridge.Call(name, JSON.stringify(args));
  deliverHeld(); // An answer must not overtake the events that came before it.
  if (reply.error) throw new Fault(reply.error);
  return reply.value as T;
}

const listeners = new Map<keyof Events | "gap", Set<(data: never) => void>>();
let lastSeq: number | undefined;
let connected = false;

/** A hidden window draws no frames, and its events wait no longer than this. */
const longestHoldMs = 100;
/** The events that wait for a paint; undefined while none need to. */
let held: Numbered[] | undefined;
let frame = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/**
 * The first batch of a burst is delivered at once, and the rest together when that has been painted,
 * so that a burst costs two renders. Streamed text never waits.
 */
function receive(batch: Numbered[]) {
  if (held && !batch.some(({ name }) => name === "stream.delta")) {
    for (const event of batch) held.push(event);
    return;
  }
  release();
  held = [];
  frame = requestAnimationFrame(() => {
    frame = requestAnimationFrame(release);
  });
  timer = setTimeout(release, longestHoldMs);
  deliver(batch);
}

function release() {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  deliverHeld();
  held = undefined;
}

function deliverHeld() {
  deliver(held?.splice(0) ?? []);
}

function deliver(batch: Numbered[]) {
  for (const { seq, name, data } of batch) {
    const missed = lastSeq !== undefined && seq !== lastSeq + 1;
    lastSeq = seq;
    notify(name, data);
    if (missed) notify("gap", data);
  }
}

function notify(name: keyof Events | "gap", data: never) {
  for (const listener of listeners.get(name) ?? []) {
    try {
      listener(data);
    } catch (error) {
      // One listener's failure must not cost the others their event.
      reportError(error);
    }
  }
}

function listen(name: keyof Events | "gap", listener: (data: never) => void) {
  if (!connected) window.runtime.EventsOn("events", receive);
  connected = true;
  const set = listeners.get(name) ?? new Set();
  listeners.set(name, set.add(listener));
  return () => void set.delete(listener);
}

/** Listens for an event until the returned function is called. */
export function on<Name extends keyof Events>(name: Name, listener: (data: Events[Name]) => void) {
  return listen(name, listener);
}

/** Listens for a gap in the event numbers, after which everything must be fetched again. */
export function onGap(listener: () => void) {
  return listen("gap", listener);
}

/** Listens for files dropped on the window until the returned function is called. There can be one listener. */
export function onDrop(listener: (paths: string[]) => void) {
  window.runtime.OnFileDrop((_x, _y, paths) => listener(paths), false);
  return () => window.runtime.OnFileDropOff();
}
