import { setTimeout as sleep } from "node:timers/promises";
import { test } from "vitest";
import { type App, longEnd, newMachine, say, until } from "../e2e/driver";
import { frameGaps, median, middle, percentile, places, report, samples, sdk, settings, timeInput } from "./kit";

/** Sends a message after the pause in which a user would write it, and times the answer's first text. */
async function firstText(app: App, answer: string) {
  await app.machine.model.teach("Hello", say(answer));
  await app.message.fill("Hello");
  await sleep(2000);
  const ms = await timeInput(app, () => app.press("Enter"), { within: places.conversation, text: answer });
  await app.answered(answer);
  return ms;
}

test("first text", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Notes", { "notes.txt": "Nothing yet" });
  const app = await machine.launch(folder);
  const fresh = await median(async (run) => {
    const ms = await firstText(app, `First answer ${run}.`);
    await app.press("Control+n");
    await app.window.text(`First answer ${run}.`).disappears();
    return ms;
  });
  await firstText(app, "Ready.");
  // The allowance is little over two frames, which a few samples cannot resolve.
  const followUp = await median((run) => firstText(app, `Later answer ${run}.`), 3 * settings.runs);
  await app.quit();

  const turns = await sdk<{ cold: number; live: number }>(machine, "turns", folder);
  report({
    measure: "Send to first text, new chat",
    value: fresh,
    baseline: { name: "SDK starting a CLI", value: middle(turns.map(({ cold }) => cold)) },
    target: { times: 0.75 },
  });
  report({
    measure: "Send to first text, follow-up",
    value: followUp,
    baseline: { name: "live CLI", value: middle(turns.map(({ live }) => live)) },
    target: { plus: 40 },
  });
});

/** Runs in the page, and costs its frames far less than a search by role would. */
const logHolds = (text: string) => document.querySelector("[role=log]")?.textContent?.includes(text);

test("a long answer", async () => {
  const machine = await newMachine();
  const app = await machine.launch(machine.folder("Notes"));
  await firstText(app, "Ready.");
  const baseline = { name: "one frame", value: middle(await frameGaps(app, () => sleep(1000))) };

  const stream = (meanwhile: () => Promise<unknown>) =>
    samples(
      async (run) => {
        await app.press("Control+n");
        await app.window.text(/Ready\.|end of the long answer/).disappears();
        // Each size has a text of its own.
        await machine.model.teach("Write a lot", { long: 200_000 + 100 * settings.seed + run, chunkMs: 0.2 });
        await app.message.fill("Write a lot");
        await sleep(2000);
        const gaps = await frameGaps(app, async () => {
          await app.press("Enter");
          await meanwhile();
          await until("the answer's end", () => app.evaluate(logHolds, longEnd));
          await sleep(500); // The stored answer now replaces the streamed one.
        });
        await app.button("Stop").disappears();
        return gaps;
      },
      Math.min(settings.runs, 3),
    );
  const typing = async () => {
    for (const key of "typing while it streams".repeat(2)) {
      await app.press(key);
      await sleep(30);
    }
  };

  for (const [measure, meanwhile] of [
    ["200 KB answer", async () => {}],
    ["200 KB answer, typing meanwhile", typing],
  ] as const) {
    const runs = await stream(meanwhile);
    const gap = (share: number) => middle(runs.map((gaps) => percentile(gaps, share)));
    report({ measure: `${measure}: p99 frame gap`, value: gap(0.99), baseline, target: { times: 1.5 } });
    report({ measure: `${measure}: longest frame gap`, value: gap(1), baseline, target: { times: 6 } });
  }
});
