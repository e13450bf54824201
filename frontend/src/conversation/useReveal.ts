import { type RefObject, useEffectEvent, useLayoutEffect, useMemo } from "react";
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

/**
 * Scrolls to the item that the user jumped to, and highlights their words wherever they show. It
 * returns the index of that item's row, or -1.
 */
export function useReveal({ scroller, list, rows, onJump }: RevealOptions): number {
  const reveal = useStore(useTranscript().store, (state) => state.reveal);

  const words = useMemo(() => reveal && wordsPattern(reveal.query), [reveal]);
  const index = useMemo(() => (reveal ? findRow(rows, reveal.path[0], words) : -1), [rows, reveal, words]);

  const jump = useEffectEvent(() => {
    if (index < 0) return;
    onJump();
    list.current?.scrollToIndex(index, { align: "start", offset: -2 * margin });
  });

  useLayoutEffect(() => {
    const root = scroller.current;
    if (!reveal || !root) return;
    jump();

    let settleUntil = performance.now() + settleMs;
    let frame = 0;

    function correctView(root: Element) {
      const shown = [...root.querySelectorAll("[data-sought]")];
      const target = (words && shown.flatMap((element) => rangesOf(element, words))[0]) ?? shown[0];
      if (target) bringIntoView(target, root);
      if (performance.now() < settleUntil) frame = requestAnimationFrame(() => correctView(root));
    }

    // Older web views lack custom highlights; there the item's frame alone marks the place.
    const paint = () => words && CSS.highlights?.set(highlightName, new Highlight(...rangesOf(root, words)));
    const changes = new MutationObserver(paint);
    changes.observe(root, { childList: true, characterData: true, subtree: true });
    paint();
    frame = requestAnimationFrame(() => correctView(root));

    const listening = new AbortController();
    const stopCorrecting = () => {
      settleUntil = 0;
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

  return index;
}
