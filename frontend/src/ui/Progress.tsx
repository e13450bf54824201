import { clsx } from "clsx";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";

const spokes = [0, 1, 2, 3, 4, 5, 6, 7];
const stepMs = 250;
const spinning = new Set<SVGSVGElement>();
let timer: number | undefined;

function step() {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const degrees = (Math.round(performance.now() / stepMs) * 45) % 360;
  for (const spinner of spinning) spinner.firstElementChild?.setAttribute("transform", `rotate(${degrees})`);
}

/** One timer turns every spinner. A CSS animation, even in steps, has WebKit work on every frame. */
function spin(spinner: SVGSVGElement) {
  if (spinning.size === 0) timer = window.setInterval(step, stepMs);
  spinning.add(spinner);
  return () => {
    spinning.delete(spinner);
    if (spinning.size === 0) clearInterval(timer);
  };
}

/** Shown only while work goes on. Give it a label when no text beside it says so. */
export function Spinner({ label, className }: { label?: string; className?: string }) {
  return (
    <svg
      ref={spin}
      data-spinner
      role="img"
      aria-label={label}
      aria-hidden={!label}
      viewBox="-8 -8 16 16"
      className={clsx("size-4 shrink-0", className)}
    >
      <g stroke="currentColor" strokeWidth={1.5} strokeLinecap="round">
        {spokes.map((spoke) => (
          <path key={spoke} d="M0-3.75v-2.75" transform={`rotate(${spoke * 45})`} strokeOpacity={0.16 + spoke * 0.12} />
        ))}
      </g>
    </svg>
  );
}

/** A sign of progress that starts now is on screen within 100 ms of the click. */
const answerMs = 50;
const noticeableMs = 300;

/** Whether the calling component has been on the page for this long. */
export function useElapsed(ms: number): boolean {
  const [elapsed, setElapsed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setElapsed(true), ms);
    return () => clearTimeout(timer);
  }, [ms]);
  return elapsed;
}

/** A spinner for work that is mostly over before one is needed. */
export function Pending({ className }: { className?: string }) {
  return useElapsed(answerMs) && <Spinner className={clsx("text-ink-faint", className)} />;
}

/** Fills a region that waits for its data, and stays blank when the wait is short. One with a label is rarely short. */
export function Loading({ label }: { label?: string }) {
  const { t } = useTranslation("ui");
  const slow = useElapsed(label ? answerMs : noticeableMs);
  return (
    <div aria-busy className="flex min-h-24 flex-1 items-center justify-center gap-2 text-ink-faint">
      {slow && <Spinner />}
      {slow && (label ?? t("loading"))}
    </div>
  );
}

const fills = { accent: "bg-accent", attention: "bg-attention", neutral: "bg-control" };

interface ProgressProps {
  label: string;
  value: number;
  max?: number;
  tone?: keyof typeof fills;
  className?: string;
}

export function Progress({ label, value, max = 1, tone = "accent", className }: ProgressProps) {
  const percent = max > 0 ? Math.min(100, Math.round((value / max) * 100)) : 0;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={clsx("h-1.5 overflow-hidden rounded-full bg-selected", className)}
    >
      <div className={clsx("h-full rounded-full", fills[tone])} style={{ width: `${percent}%` }} />
    </div>
  );
}
