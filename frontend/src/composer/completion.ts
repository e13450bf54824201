import type { Agent, Command } from "@/bridge/generated/claude";
import type { Mention } from "@/bridge/generated/files";
import { baseName } from "@/i18n";

/** An unfinished `/command` or `@name` that ends at the caret. */
export interface Trigger {
  sign: "/" | "@";
  query: string;
  start: number;
  end: number;
}

export interface Choice {
  kind: "command" | "agent" | "file" | "folder";
  /** What replaces the trigger. */
  insert: string;
  label: string;
  hint?: string;
  description?: string;
  /** Names our own description, under `commands`, in place of the engine's. */
  plain?: string;
}

// An "@" after a Latin letter or digit is part of an address. Chinese has no spaces to put before it.
const mention = /(?<![\w.+-])@(?:"([^"\n]*)|([^\s"@]*))$/;
const longestTrigger = 300;

export function triggerAt(text: string, caret: number): Trigger | undefined {
  const before = text.slice(Math.max(0, caret - longestTrigger), caret);
  if (caret <= longestTrigger && /^\/[^\s/]*$/.test(before)) {
    return { sign: "/", query: before.slice(1), start: 0, end: caret };
  }
  const match = mention.exec(before);
  if (!match) return undefined;
  return { sign: "@", query: match[1] ?? match[2] ?? "", start: caret - match[0].length, end: caret };
}

/** The text with the trigger replaced, and where the caret goes. The engine needs a space on each side. */
export function complete(text: string, { start, end }: Trigger, insert: string): { text: string; caret: number } {
  const head = `${text.slice(0, start).replace(/(\S)$/, "$1 ")}${insert} `;
  return { text: head + text.slice(end).replace(/^ /, ""), caret: head.length };
}

const describedByUs = ["clear", "compact", "context", "init"];

export function commandChoices(commands: Command[], query: string): Choice[] {
  const wanted = query.toLowerCase();
  const tests = [
    (name: string) => name === wanted,
    (name: string) => name.startsWith(wanted),
    (name: string) => name.includes(wanted),
  ];
  const offered = commands.filter(({ name }) => !name.startsWith("__")); // The engine lists its internal ones too.
  const found = tests.flatMap((fits) =>
    offered.filter(({ name, aliases = [] }) => [name, ...aliases].some((known) => fits(known.toLowerCase()))),
  );
  return [...new Set(found)].map(({ name, aliases = [], argumentHint, description, builtin }) => ({
    kind: "command",
    insert: `/${name}`,
    label: `/${name}`,
    hint: [aliases.length > 0 && `(${aliases.map((alias) => `/${alias}`).join(", ")})`, argumentHint]
      .filter(Boolean)
      .join(" "),
    description,
    plain: builtin && describedByUs.includes(name) ? name : undefined,
  }));
}

/** Most people want a file, so agents are offered only once their name, or "helper", has been begun. */
export function agentChoices(agents: Agent[], query: string): Choice[] {
  const wanted = query.toLowerCase().replace(/^(helper›?|agent-?)/, "");
  return agents
    .filter(({ name }) => query !== "" && name.toLowerCase().includes(wanted))
    .map(({ name, description }) => ({ kind: "agent", insert: `@helper›${name}`, label: name, description }));
}

export function fileChoices(mentions: Mention[]): Choice[] {
  return mentions.map(({ path }) => ({
    kind: path.endsWith("/") ? "folder" : "file",
    insert: /^[\w./-]*\w$/.test(path) ? `@${path}` : `@"${path}"`,
    label: baseName(path),
    hint: path.slice(0, path.lastIndexOf(baseName(path))),
  }));
}
