import { ArrowDown } from "lucide-react";
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { useStore } from "zustand";
import { useShallow } from "zustand/shallow";
import { useChat } from "@/chat";
import { useLive } from "@/chat/live";
import { Button, cn, takesClicksClass, usePainted } from "@/ui";
import { useTranscript } from "./context";
import { RowView } from "./RowView";
import { liveRows, type Row, storedRows, streamKey } from "./rows";
import { useFollow } from "./useFollow";
import { useReveal } from "./useReveal";
import { firstSeq, reachesEnd } from "./window";

/** More items load when the view comes this close to an end of what is loaded, in pixels. */
const loadAhead = 1200;
const usualRowHeight = 90;
/** How far past the view rows are drawn, in pixels. */
const drawAhead = 200;
const rowsKept = 4;

/** The list learns of a scroll a frame late, and until then would drop the rows that it was scrolled to. */
function keptFrom(first: number): number[] {
  return Array.from({ length: rowsKept }, (_, step) => Math.max(0, first) + step);
}

function useRows(): Row[] {
  const { chatId, store } = useTranscript();
  const items = useStore(store, (state) => state.items);
  const atEnd = useStore(store, reachesEnd);
  const live = useChat(chatId, ({ outbox, streams, status }) => ({ outbox, streams, busy: status !== "idle" }));
  const written = useLive((state) => state.written);

  const [streamKeys] = useState(() => new Map<string, string>());
  useLayoutEffect(() => {
    const remember = () => {
      for (const stream of useLive.getState().state?.streams ?? []) {
        if (!stream.item || streamKeys.has(stream.item)) continue;
        streamKeys.set(stream.item, streamKey(stream));
        // A thought that the user is reading stays unfolded.
        const { folds } = store.getState();
        if (folds[streamKey(stream)]) store.setState({ folds: { ...folds, [stream.item]: true } });
      }
    };
    return useLive.subscribe(remember);
  }, [streamKeys, store]);

  // A message that is not stored yet begins a turn of its own.
  const nextTurnBegun = live.outbox.some(({ id, stage }) => stage === "sent" && !items.some((item) => item.id === id));
  const working = atEnd && live.busy && !nextTurnBegun;
  const stored = useMemo(() => storedRows(items, working, streamKeys), [items, working, streamKeys]);
  return atEnd ? [...stored, ...liveRows(items, live, written)] : stored;
}

/** Whether this render adds or drops rows at the start, so that the list must hold on to its end. */
function useStartChanged(first: number): boolean {
  const drawn = useRef(first);
  useLayoutEffect(() => {
    drawn.current = first;
  });
  return drawn.current !== first;
}

/** The scrolling list of a conversation's rows. */
export function Log() {
  const { t } = useTranslation("conversation");
  const transcript = useTranscript();
  const { first, atEnd } = useStore(
    transcript.store,
    useShallow((state) => ({ first: firstSeq(state), atEnd: reachesEnd(state) })),
  );
  const rows = useRows();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const follow = useFollow(scroller, atEnd);
  const revealed = useReveal({ scroller, list, rows, onJump: follow.release });
  // Until the first paint, only what is in view is worth drawing.
  const opening = !usePainted();

  function keptRows(): number[] {
    if (opening && revealed.index >= 0) return keptFrom(revealed.index);
    return atEnd && !follow.away ? keptFrom(rows.length - rowsKept) : [];
  }

  function loadNearby() {
    if (opening || !list.current?.viewportSize) return;
    const { scrollOffset, scrollSize, viewportSize, findItemIndex } = list.current;
    const bottom = scrollOffset + viewportSize;
    if (!atEnd && scrollSize - bottom < loadAhead) {
      transcript.loadNewer(rows[findItemIndex(scrollOffset - 3 * loadAhead)]?.items[0]?.seq ?? 0);
    } else if (scrollOffset < loadAhead && (!follow.isOn() || scrollSize < viewportSize + loadAhead)) {
      transcript.loadOlder(rows[findItemIndex(bottom + 3 * loadAhead)]?.items.at(-1)?.seq ?? Number.POSITIVE_INFINITY);
    }
  }

  function jumpToLatest() {
    transcript.store.setState({ reveal: undefined });
    if (atEnd) follow.resume();
    else void transcript.showLatest();
  }

  // Starting at the end spares the list from drawing the rows at the top first.
  useLayoutEffect(follow.keep, []);

  const settle = useEffectEvent(loadNearby);
  useEffect(() => {
    if (opening) return;
    settle();
    // Items that fold into a row already there change no size, so the list reports nothing.
    let frame = 0;
    const stop = transcript.store.subscribe(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => settle());
    });
    return () => {
      stop();
      cancelAnimationFrame(frame);
    };
  }, [transcript, opening]);

  const showSent = useEffectEvent(jumpToLatest);
  useEffect(
    () =>
      useLive.subscribe(({ state }, before) => {
        const isNew = (id: string) => !before.state?.outbox.some((message) => message.id === id);
        if (state?.id === before.state?.id && state?.outbox.some(({ id }) => isNew(id))) showSent();
      }),
    [],
  );

  return (
    <>
      <div
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what has the focus
        tabIndex={0}
        className={cn("peer min-h-0 flex-1 scroll-pb-10 overflow-y-scroll pl-2.5 -outline-offset-2", takesClicksClass)}
        style={{ overflowAnchor: "none" }}
      >
        <Virtualizer
          ref={list}
          data={rows}
          shift={useStartChanged(first)}
          itemSize={usualRowHeight}
          bufferSize={opening ? 0 : drawAhead}
          keepMounted={keptRows()}
          onScroll={loadNearby}
          onResize={() => {
            follow.keep();
            revealed.keep();
            loadNearby();
          }}
        >
          {(row) => (
            <div key={row.key} className="mx-auto max-w-187 px-3.5">
              <RowView row={row} />
            </div>
          )}
        </Virtualizer>
      </div>
      <div className="pointer-events-none absolute right-2.5 bottom-0 left-0 h-3 bg-linear-to-t from-canvas peer-focus-visible:hidden" />
      {(follow.away || !atEnd) && (
        <Button
          size="sm"
          icon={ArrowDown}
          className="absolute inset-x-0 bottom-2 mx-auto w-fit rounded-full! shadow-card"
          onClick={jumpToLatest}
        >
          {t("jumpToLatest")}
        </Button>
      )}
    </>
  );
}
