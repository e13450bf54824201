import { once } from "node:events";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../../e2e/driver";
import { proc, stat } from "../../e2e/driver/process";

/** The app and WebKit's processes, without the engines. */
const own = (app: App) => [
  app.process.pid,
  ...app.children().flatMap(({ pid, command }) => (/WebKit\w+Process/.test(command) ? [pid] : [])),
];

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

const mebibytes = (app: App, field: string) =>
  sum(own(app).map((pid) => Number(proc(`${pid}/smaps_rollup`).match(`\n${field}:\\s+(\\d+)`)?.[1]))) / 1024;

/** Proportional set size in MiB, after two seconds at rest. */
export async function memory(app: App) {
  await sleep(2000);
  return mebibytes(app, "Pss");
}

/** Percent of one core over ten seconds, once the last work has died down. The kernel counts in hundredths of a second. */
export async function processorUse(app: App) {
  const seconds = 10;
  const ticks = () => sum(own(app).flatMap((pid) => stat(pid).slice(11, 13).map(Number)));
  await sleep(5000);
  const before = ticks();
  await sleep(seconds * 1000);
  return (ticks() - before) / seconds;
}

/** The handles, threads and engines of the app's process, and the memory that no file backs. */
export function census(app: App) {
  const count = (list: string) => readdirSync(`/proc/${app.process.pid}/${list}`).length;
  const engines = app.children().filter(({ command }) => command.includes("--input-format")).length;
  return { handles: count("fd"), threads: count("task"), engines, allocated: mebibytes(app, "Pss_Anon") };
}

/** Ends the app in the way that makes Go list its goroutines, and counts them. */
export async function goroutines({ process }: App) {
  process.child.kill("SIGQUIT");
  await once(process.child, "close");
  return process.output.match(/^goroutine \d+ /gm)?.length ?? Number.NaN;
}
