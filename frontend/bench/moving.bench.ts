import { setTimeout as sleep } from "node:timers/promises";
import { test } from "vitest";
import { type App, newMachine, until } from "../e2e/driver";
import { frameGaps, makeHistory, median, middle, percentile, places, report, samples, timeInput } from "./kit";

/** Reports the frames drawn while `work` runs, by the targets of a long answer. */
async function reportFrames(app: App, measure: string, frameMs: number, work: () => Promise<unknown>) {
  const gaps = await frameGaps(app, work);
  const baseline = { name: "one frame", value: frameMs };
  report({ measure: `${measure}: median frame gap`, value: middle(gaps), baseline, target: { times: 1.5 } });
  report({ measure: `${measure}: longest frame gap`, value: percentile(gaps, 1), baseline, target: { times: 6 } });
}

const frameAtRest = async (app: App) => middle(await frameGaps(app, () => sleep(500)));

test("scrolling a very long chat", async () => {
  const machine = await newMachine();
  const { longSession: long } = await makeHistory(machine, { sessions: 2, long: 100_000 });
  const app = await machine.launch();
  const imported = async () => {
    const { value } = await window.go.main.Bridge.Call("History.GetImportStatus", "[]");
    return (value as { total: number }).total === 0;
  };
  await app.chat(long.title).appears();
  await until("the import", () => app.evaluate(imported), 600_000);
  await app.chat(long.title).click();
  await app.conversation.shows(long.endsWith);

  await reportFrames(app, `Scrolling ${long.messages.toLocaleString("en")} messages`, await frameAtRest(app), () =>
    app.conversation.evaluate(async (log) => {
      for (let frame = 0; frame < 200; frame++) {
        log.firstElementChild?.scrollBy(0, -60);
        await new Promise(requestAnimationFrame);
      }
    }),
  );
});

test("four chats at once", async () => {
  const machine = await newMachine();
  const app = await machine.launch(machine.folder("Notes"));
  await app.message.appears();
  const frameMs = await frameAtRest(app);
  const chats = ["North", "East", "South", "West"];
  for (const name of chats) {
    await app.press("Control+n");
    await app.conversation.css("article").disappears();
    // About 600 tokens a second each, for longer than the timing lasts.
    await app.send(name, { hold: "start", long: 1_000_000, chunkMs: 10 });
    await app.conversation.shows("Working…");
  }
  await machine.model.release("start");
  await app.conversation.shows("Part");

  let typed = "";
  let keys: number[] = [];
  await reportFrames(app, "Typing while four chats stream", frameMs, async () => {
    keys = await samples(async (run) => {
      const key = "typing_while_they_stream"[run] ?? "";
      typed += key;
      return timeInput(app, () => app.press(key), { within: "textarea", text: typed });
    }, 24);
  });
  report({ measure: "Keystroke while four chats stream", value: middle(keys), target: { atMost: 50 } });

  const switching = await median(async (run) => {
    const next = chats[run % chats.length] ?? "";
    await sleep(300);
    const within = `main:has(${places.conversation} .markdown) h1`;
    return timeInput(app, () => app.chat(next).click(), { within, text: next });
  });
  report({ measure: "Switch between streaming chats", value: switching, target: { atMost: 100 } });
});
