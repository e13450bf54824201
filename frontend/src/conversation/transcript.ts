import { createStore } from "zustand";
import { History, on, onGap } from "@/bridge";
import type { ItemsChanged, Page, Window } from "@/bridge/generated/history";
import type { Item } from "@/bridge/generated/timeline";
import { useLive } from "@/chat/live";
import type { ChatTarget } from "@/state/navigation";
import { endSeq, firstSeq, type ItemWindow, merge, reachesEnd } from "./window";

const firstPageSize = 40;
const pageSize = 100;
/** Beyond this many items, those far out of view are let go. */
const roomyWindow = 500;

/** An item to bring into view. */
export interface Reveal {
  /** From the top-level item down to the wanted one. */
  path: string[];
  query: string;
}

interface TranscriptState extends ItemWindow {
  /** Counts the times that the window was replaced outright; 0 until it first loads. */
  epoch: number;
  error?: unknown;
  reveal?: Reveal;
  /** What the user unfolded or folded. It lives here since rows leave the page as it scrolls. */
  folds: Record<string, boolean>;
  /** The subagents whose cards are on the page, and so show their own retries. */
  cardsShown: string[];
}

export type Transcript = ReturnType<typeof createTranscript>;

/** The stored items of one chat, loaded a window at a time and kept current. */
export function createTranscript(chatId: string) {
  const store = createStore<TranscriptState>(() => ({ items: [], total: 0, epoch: 0, folds: {}, cardsShown: [] }));
  const { getState, setState } = store;

  /** The load under way, with the events that its page may be too old to include. */
  let loading: { missed: ItemsChanged[] } | undefined;

  function wholeAnswer(item: Item): Item | Promise<Item> {
    return item.kind === "answer" && item.truncated ? History.LoadWholeItem(chatId, item.id) : item;
  }

  async function fetchPage(window: Window): Promise<Page> {
    const page = await History.LoadItems(chatId, window);
    return { ...page, items: await Promise.all(page.items.map(wholeAnswer)) };
  }

  /** Runs a load, unless a later one overtakes it. */
  async function load(fetch: () => Promise<(state: TranscriptState) => Partial<TranscriptState>>) {
    const mine = { missed: [] };
    loading = mine;
    const update = await fetch().catch((error: unknown) => () => ({ error }));
    if (loading !== mine) return;
    loading = undefined;
    setState((state) => ({ error: undefined, ...update(state) }));
    for (const change of mine.missed) receive(change);
  }

  function showLatest() {
    return load(async () => {
      const page = await fetchPage({ limit: firstPageSize });
      return ({ epoch }) => ({ ...page, epoch: epoch + 1, reveal: undefined });
    });
  }

  function showItem(id: string, query = "") {
    // A load that this one overtakes may have been putting the window right.
    const loaded = !loading && getState().items.some((item) => item.id === id);
    return load(async () => {
      // An item that is gone leaves the chat open at its end.
      const page = loaded
        ? undefined
        : await fetchPage({ around: id, limit: firstPageSize }).catch(() => fetchPage({ limit: firstPageSize }));
      const path = [...(page?.path ?? []), id];
      const unfolded = Object.fromEntries(path.map((step) => [step, true]));
      return ({ epoch, folds }) => ({
        ...(page && { items: page.items, total: page.total, epoch: epoch + 1 }),
        reveal: { path, query },
        folds: { ...folds, ...unfolded },
      });
    });
  }

  /** Fetches the window again, staying in place where the chat still allows it. */
  function reload() {
    const before = getState();
    return load(async () => {
      const page = await fetchPage({ from: firstSeq(before), limit: before.items.length + pageSize });
      if (before.epoch > 0 && page.items.length > 0 && (reachesEnd(page) || !reachesEnd(before))) return () => page;
      const latest = await fetchPage({ limit: firstPageSize });
      return ({ epoch }) => ({ ...latest, epoch: epoch + 1, reveal: undefined });
    });
  }

  function extend(window: Window, keep: (item: Item) => boolean) {
    const { items, error } = getState();
    if (loading || error) return;
    void load(async () => {
      // The list holds its position only if one end changes at a time.
      if (items.length > roomyWindow) setState({ items: items.filter(keep) });
      const page = await fetchPage(window);
      return (state) => merge(state, page.items, page.total);
    });
  }

  /** A long answer that just streamed in need not be fetched. */
  function withStreamedText(item: Item): Item {
    const { state, written } = useLive.getState();
    const stream = item.truncated && state?.streams.find((candidate) => candidate.item === item.id);
    const text = stream && written[stream.id]?.text;
    return text ? { ...item, text, truncated: false } : item;
  }

  function receive(change: ItemsChanged) {
    if (change.chat !== chatId) return;
    loading?.missed.push(change);
    const before = getState();
    if (before.epoch === 0) return;

    const arrived = change.items.filter((item) => !item.parent).map(withStreamedText);
    const after = merge(before, arrived, change.total);
    const complete = !after.items.some((item) => item.kind === "answer" && item.truncated);
    if (!change.reload && complete && (reachesEnd(after) || !reachesEnd(before))) setState(after);
    else if (!loading) void reload();
  }

  return {
    chatId,
    store,
    showLatest,
    showItem,
    reload,

    /** Follows the chat's changes until the returned function is called. */
    follow() {
      const stops = [on("items.changed", receive), onGap(reload)];
      return () => {
        for (const stop of stops) stop();
      };
    },

    /** Shows a place in the chat, or else its end the first time. */
    async open(target?: ChatTarget) {
      if (target?.item) await showItem(target.item, target.query);
      else if (getState().epoch === 0 && !loading) await showLatest();
    },

    /** Fetches a subagent's items. */
    async loadChildren(parent: string): Promise<Item[]> {
      return Promise.all((await History.LoadChildren(chatId, parent)).map(wholeAnswer));
    },

    /** Loads earlier items, if there are any. Those after `lastNeeded` may be let go. */
    loadOlder(lastNeeded: number) {
      const end = firstSeq(getState());
      const from = Math.max(0, end - pageSize);
      if (end > 0) extend({ from, limit: end - from }, (item) => item.seq <= lastNeeded);
    },

    /** Loads later items, if there are any. Those before `firstNeeded` may be let go. */
    loadNewer(firstNeeded: number) {
      const state = getState();
      if (!reachesEnd(state)) extend({ from: endSeq(state), limit: pageSize }, (item) => item.seq >= firstNeeded);
    },
  };
}
