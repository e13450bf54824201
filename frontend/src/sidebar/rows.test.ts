import fc from "fast-check";
import { expect, test } from "vitest";
import type { Chat } from "@/bridge/generated/history";
import { startOfDay } from "@/i18n";
import { arrange } from "./rows";

const todayMs = new Date(2026, 2, 30).getTime();
const plain = { grouping: "date", waiting: new Set<string>(), folded: new Set<string>(), todayMs } as const;

function chat(id: string, daysAgo: number, rest: Partial<Chat> = {}): Chat {
  return { id, title: id, folder: "/a", session: id, updatedAtMs: startOfDay(todayMs, daysAgo), ...rest };
}

test("sections come in order, and a fork brings its origin up with it", () => {
  const chats = [
    chat("fork", 0, { forkedFrom: "origin" }),
    chat("shelved", 0, { archived: true }),
    chat("recent", 1),
    chat("asking", 3, { pinned: true }),
    chat("origin", 5),
    chat("kept", 9, { pinned: true, forkedFrom: "origin" }),
    chat("old", 60),
  ];
  const rows = arrange(chats, { ...plain, waiting: new Set(["asking"]), folded: new Set(["archived"]) });
  const outline = rows.map((row) => (row.chat ? ">".repeat(row.depth) + row.chat.id : `[${row.section.kind}]`));
  expect(outline.join(" ")).toBe(
    "[needsYou] asking [pinned] kept [today] origin >fork [yesterday] recent [older] old [archived]",
  );
});

test("an old chat is under its own month, whatever is pinned", () => {
  const chats = [chat("january", 60), chat("december", 100), chat("june", 290, { pinned: true })];
  const months = arrange(chats, plain).flatMap((row) =>
    !row.chat && row.section.kind === "older" ? [row.section.monthMs] : [],
  );
  expect(months).toEqual([new Date(2026, 0).getTime(), new Date(2025, 11).getTime()]);
});

test("every chat has exactly one row", () => {
  const traits = fc.record({
    daysAgo: fc.nat(90),
    origin: fc.nat(20),
    folder: fc.constantFrom("/a", "/b/a", ""),
    pinned: fc.boolean(),
    archived: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(traits), fc.constantFrom("date", "folder"), (all, grouping) => {
      const chats = all
        .map(({ daysAgo, origin, ...rest }, n) =>
          chat(`${n}`, daysAgo, { ...rest, forkedFrom: origin < n ? `${origin}` : "gone" }),
        )
        .sort((a, b) => b.updatedAtMs - a.updatedAtMs);
      const listed = arrange(chats, { ...plain, grouping }).flatMap((row) => row.chat?.id ?? []);
      expect(listed.sort()).toEqual(chats.map(({ id }) => id).sort());
    }),
    { seed: 1 },
  );
});
