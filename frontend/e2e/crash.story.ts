import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bash, newMachine, say, until } from "./driver";

// For a longer trial: CRASHES=100 CRASH_SEED=7 go run ./build test stories crash
const moments = fc.sample(fc.noBias(fc.nat(1200)), {
  numRuns: Number(process.env.CRASHES ?? 3),
  seed: Number(process.env.CRASH_SEED ?? 1),
});

test("a crash at any moment of a turn loses no message and leaves no process", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Diary");
  const app = await machine.launch(folder);
  await app.send("Keep a diary", say("Ready."));
  await app.answered("Ready.");

  for (const [day, momentMs] of moments.entries()) {
    const entry = `Entry for day ${day}.`;
    await app.send(entry, { ...bash(`sleep 0.3; echo ${day} >> days.txt`), long: 600, chunkMs: 10 }, say("Noted."));
    await app.conversation.shows(entry);
    await sleep(momentMs);
    await app.kill();
    await expect.poll(() => app.survivors()).toEqual([]);

    await app.restart();
    await app.chat("Keep a diary").click();
    // A message that never reached the engine waits to be sent again.
    await until(`"${entry}" after a crash at ${momentMs} ms`, async () => {
      if (await app.conversation.having(entry).count()) return true;
      if (await app.button("Send again").count()) await app.button("Send again").click();
    });
    await app.button("Stop").disappears();
    await app.send(`Still there on day ${day}?`, say(`Yes, on day ${day}.`));
    await app.answered(`Yes, on day ${day}.`);
    expect((await machine.model.context()).split(entry), `after a crash at ${momentMs} ms`).toHaveLength(2);
  }

  const days = machine.has(folder, "days.txt") ? machine.read(folder, "days.txt").trim().split("\n") : [];
  expect(days, "no command ran twice").toEqual([...new Set(days)]);
});
