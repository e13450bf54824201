import { appendFileSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { agent, bash, newMachine, pinnedEngine, say } from "./driver";

test("a fallback model, a limit, live thinking and a subagent's controls", async () => {
  const machine = await newMachine();
  machine.write(`${machine.dataDir}/settings/chat.json`, JSON.stringify({ fallbackModels: ["sonnet"], maxTurns: 3 }));
  const app = await machine.launch(machine.folder("Trip"));
  const { conversation } = app;

  await app.send("Plan it", { fail: { status: 503, model: "opus" }, text: "Take the night train." });
  await app.answered("Take the night train.");
  await conversation.shows(/wasn’t available, so .*sonnet.* took over/i);
  await conversation.button("Copy answer").click();
  await app.message.click();
  await app.press("Control+v");
  await expect.poll(() => app.message.evaluate((box) => (box as HTMLTextAreaElement).value)).toContain("night train");
  await app.message.fill("");

  await app.send("Keep going", bash("true"), bash("true"), bash("true"), bash("true"));
  await app.answered("the limit you set on the number of steps");

  await app.send("Think hard", { thinking: "Trains beat planes. ".repeat(2000), chunkMs: 100 });
  await conversation.shows(/Thinking….*about [\d,]+ words/s);
  await app.screenshots("chat-thinking");
  await app.button("Stop").click();
  await app.button("Stop").disappears();

  await app.send("Delegate", agent("Compare hotels", { hold: "never" }), say("It goes on behind the scenes."));
  const card = conversation.role("group", "Compare hotels");
  await card.button("Continue in the background").click();
  await app.answered("It goes on behind the scenes.");
  await card.shows("Working in the background");
  await card.button("Stop this helper").click();
  await card.shows("Stopped");
  await conversation.shows("A background task was stopped");
  expect(app.pageErrors()).toEqual([]);
});

// With an API key and a scripted model the engine never sends these, so they are added to its output while it rests.
const rareFrames: [object, string][] = [
  [{ type: "auth_status", isAuthenticating: true, output: [] }, "Signing in…"],
  [{ type: "auth_status", isAuthenticating: false, output: [], error: "Expired" }, "Signing in didn’t work."],
  [{ type: "rate_limit_event", rate_limit_info: { status: "allowed_warning", utilization: 0.9 } }, "90% of it is used"],
  [
    { type: "rate_limit_event", rate_limit_info: { status: "rejected", errorCode: "credits_required" } },
    "needs more credit",
  ],
  [{ type: "system", subtype: "files_persisted", files: [{}, {}], failed: [] }, "Saved 2 files"],
  [{ type: "system", subtype: "memory_recall", memories: [{ path: "notes.md" }] }, "Recalled a memory"],
  [{ type: "system", subtype: "informational", content: "<b>Plain</b> news", level: "info" }, "<b>Plain</b> news"],
  [{ type: "system", subtype: "session_writes_lost", lost: ["transcript"] }, "couldn’t be saved, and may be missing"],
];

test("rare reports from the engine read in plain words", async () => {
  const machine = await newMachine();
  const frames = machine.path("frames");
  machine.write(frames, "");
  machine.write(
    "engine",
    `#!/bin/sh\ncase "$*" in *stream-json*) tail -s 0.1 --pid=$$ -f '${frames}' & ;; esac\nexec '${pinnedEngine}' "$@"\n`,
  );
  await machine.run("chmod", "+x", "engine");
  machine.env.DESKHAND_CLI = machine.path("engine");
  const app = await machine.launch(machine.folder("Trip"));
  const report = (frame: object) => appendFileSync(frames, `${JSON.stringify(frame)}\n`);

  await app.send("Say hello", say("Hello there."));
  await app.answered("Hello there.");
  await app.conversation.shows(/\ds · about \$/);
  for (const [frame, words] of rareFrames) {
    report(frame);
    await app.conversation.shows(words);
  }
  await app.screenshots("chat-rare-notices");

  const projects = `${machine.claudeDir}/projects`;
  const name = readdirSync(projects, { recursive: true, encoding: "utf8" }).find((path) => path.endsWith(".jsonl"));
  const transcript = `${projects}/${name}`;
  const entries = machine.read(transcript).split("\n").slice(0, -1);
  const answer = entries.map((line) => JSON.parse(line)).find((entry) => entry.type === "assistant");
  report({
    type: "system",
    subtype: "model_refusal_fallback",
    fallback_model: "another-model",
    retracted_message_uuids: [answer.uuid],
  });
  await app.conversation.shows("declined this request, so another-model took over");
  await app.conversation.shows("This was taken back");
  expect(await app.conversation.read()).not.toContain("Hello there.");

  // Searching the web takes the real API, so the search is added to the transcript.
  const found = { title: "Night trains in Europe", url: "https://example.com/trains" };
  const search = { type: "tool_use", id: "search", name: "WebSearch", input: { query: "night trains" } };
  const result = { type: "tool_result", tool_use_id: "search", content: "One result" };
  const entry = (type: string, uuid: string, parentUuid: string, block: object, more = {}) =>
    `${JSON.stringify({ ...answer, type, uuid, parentUuid, message: { role: type, content: [block] }, ...more })}\n`;
  appendFileSync(
    transcript,
    entry("assistant", "a", answer.uuid, search) +
      entry("user", "b", "a", result, { toolUseResult: { results: [{ content: [found] }] } }),
  );
  await app.conversation.button(/^Searched the web for “night trains”/).click();
  await app.conversation.role("link", /Night trains in Europe/).appears();
  expect(await app.accessibilityFaults()).toEqual([]);
  expect(app.pageErrors()).toEqual([]);
});
