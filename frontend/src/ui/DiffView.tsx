import { clsx } from "clsx";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Diff, Hunk } from "@/bridge/generated/timeline";
import { formatNumber } from "@/i18n";
import { VirtualList } from "./VirtualList";
import { wordChanges } from "./wordChanges";

interface Line {
  sign: string;
  text: string;
  number: number;
  /** The line that this one replaces, or is replaced by. */
  counterpart?: string;
  /** Unchanged lines are left out above it. */
  afterGap: boolean;
}

function linesOf(hunk: Hunk, hunkIndex: number): Line[] {
  let { oldStart: oldNumber, newStart: newNumber } = hunk;
  const lines: Line[] = [];
  let removed: Line[] = [];
  let paired = 0;
  for (const raw of hunk.lines) {
    const sign = raw.charAt(0);
    if (sign === "\\") continue;
    const line: Line = {
      sign,
      text: raw.slice(1),
      number: sign === "-" ? oldNumber : newNumber,
      afterGap: hunkIndex > 0 && lines.length === 0,
    };
    if (sign !== "+" && lines.at(-1)?.sign !== "-") [removed, paired] = [[], 0];
    if (sign === "-") removed.push(line);
    const replaced = sign === "+" && lines.at(-1)?.sign !== " " && removed[paired++];
    if (replaced) [replaced.counterpart, line.counterpart] = [line.text, replaced.text];
    if (sign !== "+") oldNumber++;
    if (sign !== "-") newNumber++;
    lines.push(line);
  }
  return lines;
}

const changes = {
  "+": { name: "diff.added", line: "bg-added", words: "bg-added-word", sign: "+" },
  "-": { name: "diff.removed", line: "bg-removed", words: "bg-removed-word", sign: "−" },
};

function LineView({ line: { sign, text, number, counterpart, afterGap } }: { line: Line }) {
  const { t } = useTranslation("ui");
  const change = sign === "+" || sign === "-" ? changes[sign] : undefined;
  const [start, end] = (counterpart !== undefined && wordChanges(text, counterpart)?.[0]) || [0, 0];
  return (
    <div className={clsx(afterGap && "mt-2 border-t border-dashed pt-2")}>
      <div className={clsx("relative flex", change?.line)}>
        <span aria-hidden className="w-11 shrink-0 select-none text-right text-ink-faint">
          {number > 0 && number}
        </span>
        <span aria-hidden className="w-6 shrink-0 select-none text-center text-ink-soft">
          {change?.sign}
        </span>
        {change && <span className="sr-only select-none">{t(change.name)}</span>}
        <span className="min-w-0 whitespace-pre-wrap pr-3 wrap-anywhere">
          {text.slice(0, start)}
          {end > start && <span className={clsx("rounded-xs", change?.words)}>{text.slice(start, end)}</span>}
          {text.slice(end)}
        </span>
      </div>
    </div>
  );
}

/** Beyond this many lines, only those in view are drawn. */
const drawnAtOnce = 200;

/** A change to a text file. A long one scrolls inside a box of its own. */
export function DiffView({ diff, className }: { diff: Diff; className?: string }) {
  const { t } = useTranslation("ui");
  const lines = useMemo(() => diff.hunks.flatMap(linesOf), [diff]);
  const draw = (line: Line, position: number) => <LineView key={position} line={line} />;
  return (
    <figure
      aria-label={t("diff.label")}
      className={clsx("cursor-text overflow-hidden rounded-lg border bg-surface font-mono text-xs/5", className)}
    >
      {lines.length > drawnAtOnce ? (
        <VirtualList data={lines} tabIndex={0} style={{ height: "min(24rem, 60vh)" }}>
          {draw}
        </VirtualList>
      ) : (
        <div className="max-h-96 overflow-y-auto py-1">{lines.map(draw)}</div>
      )}
    </figure>
  );
}

/** "+12 −3" */
export function DiffStat({ added, removed }: Pick<Diff, "added" | "removed">) {
  return (
    <span className="inline-flex shrink-0 gap-1.5 text-xs tabular-nums">
      {added > 0 && <span className="text-success-ink">+{formatNumber(added)}</span>}
      {removed > 0 && <span className="text-ink-faint">−{formatNumber(removed)}</span>}
    </span>
  );
}
