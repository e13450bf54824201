import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { Hopeless, until } from "./wait";

export type Environment = Record<string, string | undefined>;

export interface User {
  uid: number;
  gid: number;
}

/** A program that we started. It ends with the test run, even a killed one. */
export class Process {
  readonly child: ChildProcess;
  readonly exited: Promise<number | null>;
  stdout = "";
  /** Both of its output streams. */
  output = "";

  constructor(
    readonly argv: string[],
    env: Environment,
    user?: User,
  ) {
    this.child = spawn("/usr/bin/setpriv", ["--pdeathsig", "TERM", ...argv], {
      ...user,
      env,
      cwd: env.HOME,
      stdio: ["pipe", "pipe", "pipe", "pipe"],
    });
    this.exited = once(this.child, "exit").then(([code]) => code);
    for (const stream of this.child.stdio) stream?.on("error", () => {}); // It has ended, as `exited` tells.
    this.child.stdout?.setEncoding("utf8").on("data", (text) => {
      this.stdout += text;
      this.output += text;
    });
    this.child.stderr?.setEncoding("utf8").on("data", (text) => {
      this.output += text;
    });
  }

  get pid() {
    return this.child.pid as number;
  }

  get running() {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  assertRunning() {
    if (!this.running) throw new Hopeless(`${this.argv.join(" ").slice(-200)} has ended:\n${this.output.slice(-4000)}`);
  }

  firstLine() {
    return until(`${this.argv[0]} to start`, () => {
      this.assertRunning();
      return this.stdout.match(/^(.+)\n/)?.[1];
    });
  }

  /** Ends the program and everything that it started. */
  async end() {
    if (!this.running) return;
    const family = descendants(this.pid);
    this.child.kill("SIGTERM");
    const impatience = setTimeout(() => this.child.kill("SIGKILL"), 5000);
    await this.exited;
    clearTimeout(impatience);
    killAll(family);
  }
}

export interface Descendant {
  pid: number;
  command: string;
  /** Tells this process from a later one with the same id. */
  startedAt: string | undefined;
}

/** Reads a file of /proc, which is empty once its process has gone. */
export function proc(path: string) {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields of /proc/<pid>/stat from the third, the state, on. */
export const stat = (pid: number) =>
  proc(`${pid}/stat`)
    .replace(/^.*\) /s, "")
    .split(" ");

export function descendants(pid: number): Descendant[] {
  let threads: string[];
  try {
    threads = readdirSync(`/proc/${pid}/task`);
  } catch {
    return [];
  }
  return threads
    .flatMap((thread) => proc(`${pid}/task/${thread}/children`).split(" ").filter(Boolean).map(Number))
    .flatMap((child) => [
      { pid: child, command: proc(`${child}/cmdline`).replaceAll("\0", " ").trim(), startedAt: stat(child)[19] },
      ...descendants(child),
    ]);
}

export function isAlive({ pid, startedAt }: Descendant) {
  const fields = stat(pid);
  return startedAt !== undefined && fields[19] === startedAt && fields[0] !== "Z";
}

export function killAll(family: Descendant[]) {
  for (const { pid } of family.filter(isAlive)) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It ended on its own just now.
    }
  }
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
