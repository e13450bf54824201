import * as fs from "node:fs";
import { join } from "node:path";
import { artifacts } from "../../e2e/driver/paths";

export interface Row {
  measure: string;
  value: number;
  /** "ms" by default. */
  unit?: string;
  /** What was timed beside it, in the same unit. */
  baseline?: { name: string; value: number };
  /** A multiple of the baseline, an allowance on top of it, or a plain limit. */
  target?: { times: number } | { plus: number } | { atMost: number };
}

const rowsFile = join(artifacts, "bench.jsonl");

/** Adds a row to the table that is printed after the last file. */
export function report(row: Row) {
  fs.appendFileSync(rowsFile, `${JSON.stringify(row)}\n`);
}

function judge({ value, unit = "ms", baseline, target }: Row) {
  if (!target) return ["", ""];
  const base = baseline?.value ?? Number.NaN;
  const verdict = (limit: number) => (value <= limit ? "met" : "MISSED");
  if ("times" in target) return [`${target.times}x`, verdict(base * target.times)];
  if ("plus" in target) return [`+${target.plus} ${unit}`, verdict(base + target.plus)];
  return [`${target.atMost} ${unit}`, verdict(target.atMost)];
}

function cells(row: Row) {
  const { measure, value, unit = "ms", baseline } = row;
  const amount = (n: number) => `${n.toLocaleString("en", { maximumFractionDigits: n < 10 ? 1 : 0 })} ${unit}`;
  const compared = baseline
    ? [`${baseline.name}, ${amount(baseline.value)}`, `${(value / baseline.value).toFixed(2)}x`]
    : ["", ""];
  return [measure, amount(value), ...compared, ...judge(row)];
}

export function setup() {
  fs.mkdirSync(artifacts, { recursive: true });
  fs.writeFileSync(rowsFile, "");
}

export function teardown() {
  const rows: Row[] = fs
    .readFileSync(rowsFile, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const heading = ["Measure", "Deskhand", "Baseline", "Ratio", "Target", "Result"];
  const table = [heading, heading.map(() => "---"), ...rows.map(cells)];
  const widths = heading.map((_, column) => Math.max(...table.map((line) => line[column]?.length ?? 0)));
  for (const line of table)
    console.log(`| ${line.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`);
}
