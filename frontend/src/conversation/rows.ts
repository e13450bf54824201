import type { Message, State, Stream } from "@/bridge/generated/chat";
import type { Action, Item } from "@/bridge/generated/timeline";
import type { Written } from "@/chat/live";
import { growingSplitter, shareDefinitions, splitMarkdown } from "@/markdown";

/** One entry of the virtual list. `items` are the stored items that it shows. */
export type Row = { key: string; items: Item[] } & (
  | { kind: "prompt"; item: Item; stored: boolean }
  | { kind: "resent" }
  | AnswerPart
  | { kind: "run"; live: boolean }
  | { kind: "tool"; item: Item; live: boolean }
  | { kind: "notice"; item: Item }
  | { kind: "thought"; text: string; tokens: number; done: boolean }
  | { kind: "status" }
);

/** A long answer takes several rows, so that only the parts in view are drawn. */
export interface AnswerPart {
  kind: "answer";
  text: string;
  first: boolean;
  last: boolean;
  aborted: boolean;
  /** Nothing more was said in its turn. */
  final: boolean;
}

/** Tools whose result is for the user to read. They stand alone; all others fold into runs. */
const standalone: ReadonlySet<Action | undefined> = new Set(["agent", "todo", "plan", "question", "mcp"]);

function folds(item: Item): boolean {
  return item.kind === "thinking" || (item.kind === "tool" && !standalone.has(item.tool?.action));
}

function endsTurn(item: Item): boolean {
  return item.notice?.code === "interrupted" || (item.notes?.some((note) => note.kind === "turn") ?? false);
}

/** A step that the user ruled on keeps a line of its own, so that it is plain what they ruled on. */
function wasDecided(item: Item): boolean {
  return item.notes?.some((note) => note.decision) ?? false;
}

/** Whether a message only repeats the one just before `index`, which the service refused. */
function repeats({ text, media }: Item, items: Item[], index: number): boolean {
  const [before, refusal] = [items[index - 2], items[index - 1]];
  if (refusal?.notice?.code !== "apiError" || before?.kind !== "prompt") return false;
  const names = (all: Item["media"] = []) => all.map(({ name }) => name).join("/");
  return (before.text ?? "") === (text ?? "") && names(before.media) === names(media);
}

const splitCache = new WeakMap<Item | Written, string[]>();
const splitStream = growingSplitter();
const splitStored = (text: string) => shareDefinitions(splitMarkdown(text));

function partsOf(source: Item | Written, split = splitStored): string[] {
  const parts = splitCache.get(source) ?? split(source.text ?? "");
  splitCache.set(source, parts);
  return parts;
}

function answerRows(key: string, parts: string[], rest: { items: Item[]; aborted: boolean; final: boolean }): Row[] {
  return parts.map((text, index) => ({
    kind: "answer",
    key: `${key}/${index}`,
    text,
    first: index === 0,
    last: index === parts.length - 1,
    ...rest,
  }));
}

/**
 * Turns stored items into rows. `working` says that the last turn among them still runs.
 * `streamKeys` lets an answer keep the rows that it streamed into.
 */
export function storedRows(items: Item[], working: boolean, streamKeys?: ReadonlyMap<string, string>): Row[] {
  const lastTurnStart = items.findLastIndex((item) => item.kind === "prompt" || endsTurn(item));
  const rows: Row[] = [];
  items.forEach((item, index) => {
    const live = working && index > lastTurnStart;
    const base = { key: item.id, items: [item] };
    const previous = rows.at(-1);
    if (item.notes?.some((note) => note.notice?.code === "retracted")) {
      rows.push({ ...base, kind: "notice", item });
    } else if (folds(item)) {
      const before = items[index - 1] ?? item;
      const joins = previous?.kind === "run" && !endsTurn(before) && !wasDecided(before) && !wasDecided(item);
      if (joins) previous.items.push(item);
      else rows.push({ ...base, kind: "run", live });
    } else if (item.kind === "answer") {
      const next = items[index + 1];
      const final = endsTurn(item) || (next ? next.kind === "prompt" : !working);
      const key = streamKeys?.get(item.id) ?? item.id;
      rows.push(...answerRows(key, partsOf(item), { items: [item], aborted: item.aborted ?? false, final }));
    } else if (item.kind === "prompt") {
      rows.push(
        repeats(item, items, index) ? { ...base, kind: "resent" } : { ...base, kind: "prompt", item, stored: true },
      );
    } else if (item.tool?.todos && previous?.kind === "tool" && previous.item.tool?.todos && !previous.item.notes) {
      // Of several changes to the to-do list in a row, the last says it all.
      previous.items.push(item);
      previous.item = item;
    } else if (item.kind === "tool") {
      rows.push({ ...base, kind: "tool", item, live });
    } else {
      rows.push({ ...base, kind: "notice", item });
    }
  });
  return rows;
}

export function streamKey(stream: Stream): string {
  return `stream-${stream.id}`;
}

function messageRow({ id, draft, atMs }: Message, stored: Item[]): Row {
  const media = draft.attachments.map(({ name }) => ({ name, mediaType: "" }));
  const item: Item = { id, seq: -1, kind: "prompt", atMs, text: draft.text, media };
  if (repeats(item, stored, stored.length)) return { kind: "resent", key: id, items: [] };
  return { kind: "prompt", key: id, items: [], item, stored: false };
}

function streamRows(stream: Stream, written: Written | undefined): Row[] {
  const key = streamKey(stream);
  if (stream.kind === "thinking") {
    return [{ kind: "thought", key, items: [], text: "", tokens: 0, ...written, done: stream.item !== undefined }];
  }
  if (!written?.text) return [];
  return answerRows(key, partsOf(written, splitStream), { items: [], aborted: stream.aborted ?? false, final: false });
}

/** The rows that follow the stored ones: what was sent or is being written, then the chat's status. */
export function liveRows(
  stored: Item[],
  { outbox, streams }: Pick<State, "outbox" | "streams">,
  written: Record<number, Written>,
): Row[] {
  const isStored = (id?: string) => id !== undefined && stored.findLast((item) => item.id === id);
  return [
    ...outbox
      .filter((message) => message.stage === "sent" && !isStored(message.id))
      .map((message) => messageRow(message, stored)),
    ...streams.filter((stream) => !isStored(stream.item)).flatMap((stream) => streamRows(stream, written[stream.id])),
    { kind: "status", key: "status", items: [] },
  ];
}

/** Whether two rows would draw the same. */
export function sameRow(a: Row, b: Row): boolean {
  const other: Record<string, unknown> = { ...b };
  return (
    Object.entries(a).every(([field, value]) => field === "items" || value === other[field]) &&
    a.items.length === b.items.length &&
    a.items.every((item, index) => item === b.items[index])
  );
}

/** The row that shows an item; of a long answer's rows, the first with one of the words. */
export function findRow(rows: Row[], itemId: string | undefined, words: RegExp | undefined): number {
  const shows = (row: Row) => row.items.some((item) => item.id === itemId);
  const withWords = rows.findIndex(
    (row) => shows(row) && row.kind === "answer" && words && row.text.search(words) >= 0,
  );
  return withWords >= 0 ? withWords : rows.findIndex(shows);
}
