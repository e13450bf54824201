import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

const { values: args } = parseArgs({
  options: {
    out: { type: "string" },
    workspace: { type: "string" },
    sessions: { type: "string", default: "1000" },
    long: { type: "string", default: "10000" },
    seed: { type: "string", default: "1" },
  },
});

function fail(message) {
  console.error(`make-history: ${message}`);
  process.exit(2);
}

function wholeNumber(name, min) {
  if (!/^\d+$/.test(args[name]) || Number(args[name]) < min) fail(`--${name} must be a whole number, ${min} or more`);
  return Number(args[name]);
}

if (!args.out) fail("usage: --out DIR [--sessions N] [--long N] [--seed N] [--workspace DIR]");
export const out = path.resolve(args.out);
export const workspace = path.resolve(args.workspace ?? path.join(out, "workspace"));
export const sessionCount = wholeNumber("sessions", 1);
export const longMessages = wholeNumber("long", 0);
export const seed = wholeNumber("seed", 0);
if (longMessages === 1) fail("--long must be 0, or 2 or more");
for (const dir of [out, workspace]) {
  if (fs.existsSync(dir) && fs.readdirSync(dir).length) fail(`${dir} is not empty`);
}
