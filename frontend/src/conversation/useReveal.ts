import { type RefObject, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import type { VirtualizerHandle } from "virtua";
import { useStore } from "zustand";
import { useTranscript } from "./context";
import { rangesOf, wordsPattern } from "./matches";
import { findRow, type Row } from "./rows";

const highlightName = "sought";
/** Unfolded content arrives late and moves the target, so the view is corrected for this long. */
const settleMs = 1500;
const margin = 48;

/** Scrolls every box around a range or element until it is in view. */
function bringIntoView(target: Range | Element, within: Element) {
  const start = target instanceof Range ? target.startContainer.parentElement : target;
  for (let box = start; box && within.contains(box); box = box.parentElement) {
    if (box.scrollHeight <= box.clientHeight) continue;
    const { top } = target.getBoundingClientRect();
    const frame = box.getBoundingClientRect();
    if (top < frame.top || top > frame.bottom - margin) box.scrollTop += top - frame.top - frame.height / 3;
  }
}

interface RevealOptions {
  scroller: RefObject<HTMLElement | null>;
  list: RefObject<VirtualizerHandle | null>;
  rows: Row[];
  onJump: () => void;
}

interface Revealing {
  /** The row of the item, or -1. */
  index: number;
  /** Brings the place back into view. Call it once rows are measured, so that the same frame shows it. */
  keep: () => void;
}

/** Scrolls to the item that the user jumped to, and highlights their words wherever they show. */
export function useReveal({ scroller, list, rows, onJump }: RevealOptions): Revealing {
  const reveal = useStore(useTranscript().store, (state) => state.reveal);

  const words = useMemo(() => reveal && wordsPattern(reveal.query), [reveal]);
  const index = useMemo(() => (reveal ? findRow(rows, reveal.path[0], words) : -1), [rows, reveal, words]);
  const settleUntil = useRef(0);

  function keep() {
    const root = scroller.current;
    if (!root || performance.now() >= settleUntil.current) return;
    const shown = [...root.querySelectorAll("[data-sought]")];
    const target = (words && shown.flatMap((element) => rangesOf(element, words))[0]) ?? shown[0];
    if (target) bringIntoView(target, root);
  }
  const correct = useEffectEvent(keep);

  const jump = useEffectEvent((root: HTMLElement) => {
    if (index < 0 || !list.current) return;
    onJump();
    // The list's own scrollToIndex would go back to the row's top after each correction.
    root.scrollTop = list.current.getItemOffset(index) - 2 * margin;
  });

  useLayoutEffect(() => {
    const root = scroller.current;
    if (!reveal || !root) return;
    jump(root);

    settleUntil.current = performance.now() + settleMs;
    let frame = requestAnimationFrame(function eachFrame() {
      correct();
      if (performance.now() < settleUntil.current) frame = requestAnimationFrame(eachFrame);
    });

    // Older web views lack custom highlights; there the item's frame alone marks the place.
    const paint = () => words && CSS.highlights?.set(highlightName, new Highlight(...rangesOf(root, words)));
    const changes = new MutationObserver(paint);
    changes.observe(root, { childList: true, characterData: true, subtree: true });
    paint();

    const listening = new AbortController();
    const stopCorrecting = () => {
      settleUntil.current = 0;
      cancelAnimationFrame(frame);
    };
    for (const input of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(input, stopCorrecting, { signal: listening.signal, passive: true, capture: true });
    }
    return () => {
      stopCorrecting();
      listening.abort();
      changes.disconnect();
      CSS.highlights?.delete(highlightName);
    };
  }, [reveal, words, scroller]);

  return { index, keep };
}
