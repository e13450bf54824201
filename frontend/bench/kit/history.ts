import { join } from "node:path";
import { frontend, type Machine } from "../../e2e/driver";
import { settings, sized } from "./samples";

export interface History {
  sessions: number;
  longSession: { sessionId: string; title: string; cwd: string; messages: number; endsWith: string };
  /** Words that occur in exactly one message. */
  needles: { word: string; where: string; sessionId: string; title: string }[];
}

/** Fills the machine's Claude Code folder with a seeded history: 1,000 chats at size 1. */
export async function makeHistory(machine: Machine, { sessions = 1000, long = 10_000 } = {}): Promise<History> {
  const options = {
    out: machine.claudeDir,
    workspace: machine.path("Projects"),
    sessions: sized(sessions),
    long: sized(long),
    seed: settings.seed,
  };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  return JSON.parse(await machine.run(process.execPath, join(frontend, "bench/history/main.mjs"), ...flags));
}
