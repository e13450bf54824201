import fc from "fast-check";
import i18next from "i18next";
import { expect, test } from "vitest";
import type { Action, Item, NoticeCode } from "@/bridge/generated/timeline";
import "@/i18n";
import english from "./locales/en.json";
import { wordNotice } from "./notices";
import { liveRows, storedRows } from "./rows";
import { describeRun, describeTool } from "./sentences";
import { merge } from "./window";

const item = (seq: number, more: Partial<Item> = {}): Item => ({
  id: `i${seq}`,
  seq,
  kind: "answer",
  atMs: 0,
  ...more,
});
const tool = (action: Action, subject = "") => ({ name: "Tool", action, subject, status: "done" as const });
const call = (seq: number, action: Action) => item(seq, { kind: "tool", tool: tool(action) });

test("tool calls fold into runs, and only the current turn's are live", () => {
  const items = [
    call(0, "read"),
    item(1, { kind: "prompt" }),
    item(2, { kind: "thinking" }),
    call(3, "command"),
    call(4, "agent"),
    call(5, "edit"),
  ];
  expect(storedRows(items, true).map((row) => [row.kind, row.items.length, "live" in row && row.live])).toEqual([
    ["run", 1, false],
    ["prompt", 1, false],
    ["run", 2, true],
    ["tool", 1, true],
    ["run", 1, true],
  ]);
});

test("a stored answer takes over the rows that it streamed into", () => {
  const text = "A paragraph.\n\n".repeat(600);
  const state = { outbox: [], streams: [{ id: 7, kind: "answer" as const, item: "i0" }] };
  const written = { 7: { text, tokens: 0 } };
  const streamed = liveRows([], state, written).map((row) => row.key);
  const stored = [item(0, { text })];
  const after = [...storedRows(stored, false, new Map([["i0", "stream-7"]])), ...liveRows(stored, state, written)];
  expect(streamed.length).toBeGreaterThan(2);
  expect(after.map((row) => row.key)).toEqual(streamed);
});

test("a retracted answer is not shown", () => {
  const notes = [{ id: "n", anchor: "i0", kind: "notice" as const, atMs: 0, notice: { code: "retracted" as const } }];
  expect(storedRows([item(0, { text: "withdrawn", notes })], false).map((row) => row.kind)).toEqual(["notice"]);
});

test("a window has no gaps and loses no item that the chat still has", () => {
  const property = fc.property(fc.nat(20), fc.nat(10), fc.array(fc.nat(40)), fc.nat(40), (first, size, seqs, total) => {
    const items = Array.from({ length: size + 1 }, (_, index) => item(first + index));
    const merged = merge(
      { items, total: 40 },
      seqs.map((seq) => item(seq)),
      total,
    ).items.map(({ seq }) => seq);
    expect(merged).toEqual(merged.map((_, index) => (merged[0] ?? 0) + index));
    expect(merged).toEqual(expect.arrayContaining(items.map(({ seq }) => seq).filter((seq) => seq < total)));
    expect(merged.every((seq) => seq < total)).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test("a whole answer is not cut short again by a later announcement", () => {
  const window = { items: [item(0, { text: "whole" })], total: 1 };
  expect(merge(window, [item(0, { text: "wh", truncated: true, aborted: true })], 1).items).toEqual([
    item(0, { text: "whole", truncated: false, aborted: true }),
  ]);
});

test("tool calls read as plain sentences", () => {
  const { t } = i18next;
  expect(describeTool(t, tool("edit", "C:\\Tax\\budget.csv"), "done")).toBe("Edited budget.csv");
  expect(describeTool(t, { ...tool("mcp", "get_forecast"), server: "weather" }, "doing")).toBe(
    "Using weather: get forecast",
  );
  const tools = [tool("read", "a"), tool("read", "a"), tool("read", "b"), tool("command")];
  expect(describeRun(t, tools)).toBe("Read 2 files, ran a command");
});

test("a notice with values we do not know still reads as a sentence", () => {
  const t = i18next.getFixedT("en", "conversation", "notice");
  const values = { category: "new", status: "new", outcome: "new", state: "new", which: "new", name: "lint" };
  const codes: NoticeCode[] = ["apiError", "taskEnded", "hook", "signIn", "limit", "compacted", "rateLimit"];
  const { notice } = english;
  expect(codes.map((code) => wordNotice(t, { code, values }).sentence)).toEqual([
    notice.apiError.unknown,
    "A background task finished, so Claude went on",
    "The automatic step “lint” didn’t work",
    notice.signIn.working,
    notice.limit.turns,
    notice.compacted,
    notice.rateLimit.near,
  ]);
});
