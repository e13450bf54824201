import type { TFunction } from "i18next";
import {
  Bot,
  ClipboardList,
  FilePlus,
  FileText,
  Globe,
  ListChecks,
  type LucideIcon,
  MessageCircleQuestionMark,
  Pencil,
  Plug,
  Search,
  Sparkles,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import type { Action, Item, Tool } from "@/bridge/generated/timeline";
import { baseName, hostOf } from "@/i18n";

export const actionIcons: Record<Action, LucideIcon> = {
  command: SquareTerminal,
  read: FileText,
  edit: Pencil,
  write: FilePlus,
  search: Search,
  fetch: Globe,
  webSearch: Globe,
  agent: Bot,
  todo: ListChecks,
  plan: ClipboardList,
  question: MessageCircleQuestionMark,
  skill: Sparkles,
  mcp: Plug,
  other: Wrench,
};

/** How far a call got. One that the user denied is "declined"; one that is pending in a chat at rest is "unfinished". */
export type Progress = "doing" | "done" | "failed" | "declined" | "unfinished";

export function progressOf({ tool, notes }: Item, live: boolean): Progress {
  if (tool?.status === "done") return "done";
  if (notes?.some(({ decision }) => decision?.choice === "deny" && decision.kind !== "host")) return "declined";
  if (tool?.status === "failed") return "failed";
  return live ? "doing" : "unfinished";
}

/** "get_weather" and "GetWeather" both become "get weather". */
export function inWords(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[_-]+/g, " ")
    .toLowerCase();
}

const onFiles: ReadonlySet<Action> = new Set(["read", "edit", "write"]);

function subjectOf({ action, subject = "", name }: Tool): string {
  if (onFiles.has(action)) return baseName(subject);
  if (action === "fetch") return hostOf(subject);
  if (action === "mcp" || action === "other") return inWords(action === "mcp" ? subject : name);
  return subject;
}

/** A tool call in plain words: "Edited budget.csv". */
export function describeTool(t: TFunction, tool: Tool, progress: Progress): string {
  if (!tool.name) return t("conversation:tool.unknown");
  if (tool.action === "command" && tool.description) return tool.description;
  const tense = { doing: "doing", unfinished: "doing", done: "done", failed: "failed", declined: "failed" }[progress];
  const subject = tool.planFile ? t("conversation:tool.planFile") : subjectOf(tool);
  return t(
    [progress, tense].map((form) => `conversation:tool.${tool.action}.${form}`),
    { subject, server: tool.server },
  );
}

/** Several calls in one sentence: "Read 14 files, ran 2 commands". Failed calls are left to the caller. */
export function describeRun(t: TFunction, tools: Tool[]): string {
  const targets = new Map<Action, Set<unknown>>();
  for (const tool of tools) {
    const seen = targets.get(tool.action) ?? new Set();
    targets.set(tool.action, seen.add(onFiles.has(tool.action) ? tool.subject : tool));
  }
  const clauses = [...targets].map(([action, { size }]) => t(`conversation:run.${action}`, { count: size }));
  const sentence = clauses.join(t("conversation:run.separator"));
  return sentence.charAt(0).toLocaleUpperCase() + sentence.slice(1);
}
