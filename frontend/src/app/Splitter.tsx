import type { KeyboardEvent, PointerEvent } from "react";

const keyStep = 16;

interface SplitterProps {
  label: string;
  /** The edge of its column that it sits on. */
  edge: "left" | "right";
  width: number;
  widths: { min: number; usual: number; max: number };
  onResize: (width: number) => void;
}

/** Resizes a column by dragging or with the arrow keys. A double click restores the usual width. */
export function Splitter({ label, edge, width, widths, onResize }: SplitterProps) {
  const resize = (wanted: number) => onResize(Math.round(Math.min(widths.max, Math.max(widths.min, wanted))));

  function grab(event: PointerEvent) {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function drag({ currentTarget, pointerId, clientX }: PointerEvent) {
    if (currentTarget.hasPointerCapture(pointerId)) resize(edge === "right" ? clientX : innerWidth - clientX);
  }

  function nudge({ key }: KeyboardEvent) {
    const towardsRight = { ArrowRight: keyStep, ArrowLeft: -keyStep }[key];
    if (towardsRight) resize(width + (edge === "right" ? towardsRight : -towardsRight));
  }

  return (
    <hr
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={widths.min}
      aria-valuemax={widths.max}
      onPointerDown={grab}
      onPointerMove={drag}
      onKeyDown={nudge}
      onDoubleClick={() => resize(widths.usual)}
      style={{ [edge]: -3 }}
      className="absolute top-0 z-10 h-full w-1.25 cursor-col-resize border-0 outline-none hover:bg-selected focus-visible:bg-accent active:bg-accent"
    />
  );
}
