import type { KeyboardEvent, PointerEvent } from "react";
import { useTranslation } from "react-i18next";
import { type Pane, panelWidths, sidebarWidths, unzoomed, useColumns, useLayout } from "@/state/layout";
import { rememberPaneWidth } from "@/state/preferences";

const keySteps: Record<string, number> = { ArrowRight: 16, ArrowLeft: -16 };

/** Resizes a pane by dragging or with the arrow keys. A double click restores the usual width. */
export function Splitter({ pane }: { pane: Pane }) {
  const { t } = useTranslation("app");
  const width = useColumns()[pane];
  const onLeft = pane === "sidebar";
  const { min, usual, max } = onLeft ? sidebarWidths : panelWidths;

  function resize(wanted: number): number {
    const allowed = Math.round(Math.min(max, Math.max(min, wanted)));
    useLayout.setState(({ widths }) => ({ widths: { ...widths, [pane]: allowed } }));
    return allowed;
  }

  const settle = (wanted: number) => rememberPaneWidth(pane, resize(wanted));

  function grab(event: PointerEvent) {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function drag({ currentTarget, pointerId, clientX }: PointerEvent) {
    if (currentTarget.hasPointerCapture(pointerId)) resize(unzoomed(onLeft ? clientX : innerWidth - clientX));
  }

  function nudge({ key }: KeyboardEvent) {
    const step = keySteps[key];
    if (step) settle(onLeft ? width + step : width - step);
  }

  return (
    <hr
      tabIndex={0}
      aria-label={t(`${pane}.resize`)}
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={grab}
      onPointerMove={drag}
      onPointerUp={() => settle(width)}
      onKeyDown={nudge}
      onDoubleClick={() => settle(usual)}
      style={{ [onLeft ? "right" : "left"]: -3 }}
      className="absolute top-0 z-10 h-full w-1.25 cursor-col-resize border-0 outline-none hover:bg-selected focus-visible:bg-accent active:bg-accent"
    />
  );
}
