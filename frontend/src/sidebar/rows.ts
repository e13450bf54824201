import type { Chat } from "@/bridge/generated/history";
import type { Grouping } from "@/bridge/generated/library";
import { families, type Member } from "@/history/family";
import { startOfDay } from "@/i18n";

export type Section =
  | { kind: "needsYou" | "pinned" | "today" | "yesterday" | "week" | "month" | "archived" }
  | { kind: "older"; monthMs: number }
  | { kind: "folder"; folder: string };

export type Row =
  { key: string; section: Section; count: number; folded: boolean; chat?: undefined } | ({ key: string } & Member);

interface Arrangement {
  grouping: Grouping;
  /** The chats that wait for an approval. */
  waiting: ReadonlySet<string>;
  /** The keys of the sections that are folded away. */
  folded: ReadonlySet<string>;
  /** The start of today, in local time. */
  todayMs: number;
}

function byDate(todayMs: number): (atMs: number) => Section {
  const recent = [
    { kind: "today", fromMs: todayMs },
    { kind: "yesterday", fromMs: startOfDay(todayMs, 1) },
    { kind: "week", fromMs: startOfDay(todayMs, 7) },
    { kind: "month", fromMs: startOfDay(todayMs, 30) },
  ] as const;
  return (atMs) => {
    const kind = recent.find(({ fromMs }) => atMs >= fromMs)?.kind;
    if (kind) return { kind };
    const date = new Date(atMs);
    return { kind: "older", monthMs: new Date(date.getFullYear(), date.getMonth()).getTime() };
  };
}

function shelfOf(chat: Chat, waiting: ReadonlySet<string>) {
  if (waiting.has(chat.id)) return "needsYou";
  if (chat.archived) return "archived";
  return chat.pinned ? "pinned" : "rest";
}

/** Lays out chats, given newest first, as the sidebar's rows. Each is in one section, and forks follow their origin. */
export function arrange(chats: readonly Chat[], { grouping, waiting, folded, todayMs }: Arrangement): Row[] {
  const sections = new Map<string, { section: Section; members: Member[] }>();
  const dated = byDate(todayMs);
  for (const shelf of ["needsYou", "pinned", "rest", "archived"] as const) {
    for (const family of families(chats.filter((chat) => shelfOf(chat, waiting) === shelf))) {
      const latest = family.map(({ chat }) => chat).reduce((a, b) => (b.updatedAtMs > a.updatedAtMs ? b : a));
      const usual: Section =
        grouping === "folder" ? { kind: "folder", folder: latest.folder } : dated(latest.updatedAtMs);
      const section = shelf === "rest" ? usual : { kind: shelf };
      const key = Object.values(section).join(":");
      const entry = sections.get(key) ?? { section, members: [] };
      entry.members.push(...family);
      sections.set(key, entry);
    }
  }
  return [...sections].flatMap(([key, { section, members }]): Row[] => [
    { key, section, count: members.length, folded: folded.has(key) },
    ...(folded.has(key) ? [] : members.map((member) => ({ key: member.chat.id, ...member }))),
  ]);
}
