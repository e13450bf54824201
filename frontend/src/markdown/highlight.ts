/** A coloured stretch of code. */
export interface Span {
  start: number;
  end: number;
  /** Such as "keyword" or "string". */
  kind: string;
}

export interface HighlightRequest {
  id: number;
  code: string;
  language: string;
}

export interface HighlightReply {
  id: number;
  spans: Span[];
}

/** An idle worker is ended, to free its memory. */
const idleMs = 5000;

const waiting = new Map<number, (spans: Span[]) => void>();
let worker: Worker | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let lastId = 0;

function startWorker(): Worker {
  const started = new Worker(new URL("./highlight.worker.ts", import.meta.url), { type: "module" });
  started.onmessage = ({ data }: MessageEvent<HighlightReply>) => {
    waiting.get(data.id)?.(data.spans);
    waiting.delete(data.id);
    if (waiting.size > 0) return;
    idleTimer = setTimeout(() => {
      started.terminate();
      worker = undefined;
    }, idleMs);
  };
  return started;
}

/** Colours code away from the page's thread. Code in an unknown language has no spans. */
export function highlight(code: string, language: string): Promise<Span[]> {
  clearTimeout(idleTimer);
  const request: HighlightRequest = { id: ++lastId, code, language };
  worker ??= startWorker();
  worker.postMessage(request);
  return new Promise((resolve) => waiting.set(request.id, resolve));
}
