import { rmSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "vitest";
import { type App, built, longEnd, type Machine, newMachine, say } from "../e2e/driver";
import {
  elapsed,
  type History,
  loggedMs,
  logWhenSeen,
  makeHistory,
  median,
  memory,
  middle,
  places,
  processorUse,
  report,
  reportWait,
  samples,
  sdk,
  settings,
  timeInput,
  timeLaunch,
  timeWait,
} from "./kit";
import { soak } from "./soak";

const chatList = (history: History) => ({ within: places.sidebar, text: history.longSession.title });

/** Runs in the page, and logs when all chats are listed and when all are searchable. */
const followImport = `(async () => {
  const reach = async (name, pauseMs, isDone) => {
    const ask = () => window.go?.main?.Bridge.Call("History.GetImportStatus", "[]");
    for (let reply; !(reply?.value && isDone(reply.value)); reply = await ask()) await new Promise((next) => setTimeout(next, pauseMs));
    await new Promise((next) => requestAnimationFrame(next));
    console.log(name + " at " + Date.now());
  };
  await reach("listed", 15, (status) => !status.listing);
  await reach("searchable", 100, (status) => status.total === 0);
})()`;

async function firstLaunch(machine: Machine, history: History) {
  const runs = await samples(
    async () => {
      rmSync(machine.dataDir, { recursive: true, force: true });
      const earlyScript = `${logWhenSeen(chatList(history))}; ${followImport}`;
      const app = await machine.launchWith({ earlyScript, attachAfter: "searchable at" });
      await app.sidebar.shows(history.longSession.title);
      await app.quit();
      return {
        listed: Math.max(loggedMs(app, "seen"), loggedMs(app, "listed")),
        searchable: loggedMs(app, "searchable"),
      };
    },
    Math.min(settings.runs, 3),
  );
  const baseline = { name: "SDK listSessions", value: middle(await sdk(machine, "list")) };
  const all = `all ${history.sessions.toLocaleString("en")}`;
  report({
    measure: `First launch to ${all} titles`,
    value: middle(runs.map((run) => run.listed)),
    baseline,
    target: { times: 3 },
  });
  report({
    measure: `First launch to ${all} searchable`,
    value: middle(runs.map((run) => run.searchable)),
    baseline,
    target: { times: 40 },
  });
}

/** Returns what the empty window uses at rest, too. */
async function launch(machine: Machine, history: History) {
  const emptyWindow = () => timeLaunch(machine, { within: "main", text: "Empty" }, { binary: built("emptywindow") });
  const runs = await samples(async () => {
    const empty = await emptyWindow();
    await empty.app.quit();
    const ours = await timeLaunch(machine, chatList(history));
    await ours.app.quit();
    return { empty: empty.ms, ours: ours.ms };
  });
  report({
    measure: "Launch to chat list",
    value: middle(runs.map(({ ours }) => ours)),
    baseline: { name: "empty Wails window", value: middle(runs.map(({ empty }) => empty)) },
    target: { times: 1.5 },
  });
  const { app } = await emptyWindow();
  const baseline = { name: "empty Wails window", value: await memory(app) };
  await app.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
  const blinking = { name: "empty window with a caret", value: await processorUse(app) };
  await app.quit();
  return { baseline, blinking };
}

/** Opens one of the short chats near the top of the sidebar. */
async function openAnother(app: App, history: History, index: number) {
  const rows = app.sidebar.css("a, button").having(/^(Fix|Add|Refactor|Explain|Review|Speed up) /);
  await rows.at(index % 8).click();
  await app.window.text(history.longSession.endsWith).disappears();
  await sleep(500);
}

/** Types all of a word but its end, pauses, and times the keystroke that completes it. */
async function search(app: App, word: string) {
  const box = app.role("searchbox", "Search chats");
  await box.fill(`${word.slice(0, -1)}0`);
  await app.role("region", "Search results").css("mark").disappears();
  await sleep(300);
  await box.evaluate((input) => {
    const field = input as HTMLInputElement;
    field.setSelectionRange(field.value.length - 1, field.value.length);
  });
  return timeWait(app, () => app.press(word.slice(-1)), { within: `${places.results} mark`, text: word });
}

async function browse(app: App, history: History) {
  const { machine } = app;
  const long = history.longSession;
  const baseline = { name: "SDK getSessionMessages", value: middle(await sdk(machine, "messages", long.sessionId)) };
  const open = await median(async (run) => {
    await openAnother(app, history, run);
    return timeInput(app, () => app.chat(long.title).click(), { within: places.conversation, text: long.endsWith });
  });
  report({
    measure: `Open the ${long.messages.toLocaleString("en")}-message chat`,
    value: open,
    baseline,
    target: { times: 0.3 },
  });

  const box = app.role("searchbox", "Search chats");
  const deep = history.needles.find(({ sessionId }) => sessionId === long.sessionId)?.word ?? "";
  const jump = await median(async (run) => {
    await openAnother(app, history, run);
    await search(app, deep);
    const hit = app.role("region", "Search results").css("a, button").having(deep).at(-1);
    const ms = await timeInput(app, () => hit.click(), { within: places.conversation, text: deep });
    await box.fill("");
    return ms;
  });
  report({ measure: "Jump to a hit in that chat", value: jump, baseline, target: { times: 0.4 } });

  const words = history.needles.map(({ word }) => word).filter((word) => /^\w+$/.test(word));
  const word = (run: number) => words[run % words.length] ?? "";
  const ripgrep = await median((run) => elapsed(() => machine.run("rg", "-l", word(run), machine.claudeDir)));
  report({
    measure: "Search, last keystroke to hits",
    value: await median(async (run) => (await search(app, word(run))).ms),
    baseline: { name: "rg -l", value: ripgrep },
    target: { times: 2 },
  });
  const common = ["the", "file", "test", "function", "with", "request", "error"];
  const frequent = (run: number) => common[run % common.length] ?? "";
  await reportWait("Search for a word that most chats hold", (run) => search(app, frequent(run)));
  await box.fill("");
}

async function work(app: App) {
  await app.press("Control+n");
  await app.send("Write a lot", { long: 200_000 });
  await app.answered(longEnd);
  for (let turn = 0; turn < 10; turn++) {
    await app.send(`Question ${turn}`, say(`Answer ${turn}.`));
    await app.answered(`Answer ${turn}.`);
  }
}

test("a long history", async () => {
  const machine = await newMachine();
  const history = await makeHistory(machine);
  await firstLaunch(machine, history);
  const { baseline, blinking } = await launch(machine, history);

  const { app } = await timeLaunch(machine, chatList(history));
  report({
    measure: "Memory at the chat list",
    value: await memory(app),
    unit: "MiB",
    baseline,
    target: { atMost: 280 },
  });
  await browse(app, history);
  await work(app);
  report({
    measure: "Memory after heavy use",
    value: await memory(app),
    unit: "MiB",
    baseline,
    target: { atMost: 400 },
  });
  report({
    measure: "Processor use when idle",
    value: await processorUse(app),
    unit: "%",
    baseline: blinking,
    target: { atMost: 1 },
  });
  report({
    measure: "Installed size",
    value: statSync(built("deskhand")).size / 2 ** 20,
    unit: "MiB",
    target: { atMost: 40 },
  });
  await soak(app);
});
