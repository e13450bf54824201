import { join } from "node:path";
import type { Machine } from "../../e2e/driver";
import { settings } from "./samples";

export * from "./history";
export * from "./resources";
export * from "./samples";
export * from "./stopwatch";
export { report } from "./table";

/** Samples of the Agent SDK at the same job; sdk.mjs lists the jobs. */
export async function sdk<T = number>(machine: Machine, ...job: string[]): Promise<T[]> {
  return JSON.parse(
    await machine.run(process.execPath, join(import.meta.dirname, "sdk.mjs"), `${settings.runs}`, ...job),
  );
}
export * from "./waits";
