import { test } from "vitest";
import { newMachine, say } from "../e2e/driver";
import { elapsed, makeHistory, median, report, timeInput } from "./kit";

test("settings, usage and backups", async () => {
  const machine = await newMachine();
  const { sessions, needles } = await makeHistory(machine);
  const app = await machine.launch(machine.folder("Notes"));
  await app.send("Hello", say("Hello to you."));
  await app.answered("Hello to you.");
  for (const { word } of needles) {
    await app.role("searchbox", "Search chats").fill(word);
    await app.role("region", "Search results").css("mark").at(0).appears();
  }
  await app.role("searchbox", "Search chats").fill("");

  const open = (name: string, text: string) => timeInput(app, () => app.button(name).click(), { within: "main", text });
  for (const [name, text, other] of [
    ["Usage", "Estimated cost", "Extensions"],
    ["Settings", "Appearance", "Extensions"],
  ] as const) {
    const value = await median(async () => {
      await app.button(other).click();
      await app.role("heading", other).appears();
      return open(name, text);
    });
    report({ measure: `Open ${name}`, value, target: { atMost: 100 } });
  }

  const file = machine.path("all.deskhand");
  await app.role("tab", "Your data").click();
  const backUp = await elapsed(async () => {
    await app.pick(app.button("Back up"), file);
    await app.shows("Backed up to");
  });
  report({ measure: `Back up ${sessions} chats, picker included`, value: backUp });
  await app.quit();

  const fresh = await (await newMachine()).launch();
  await fresh.button("Settings").click();
  await fresh.role("tab", "Your data").click();
  await fresh.pick(fresh.button("Restore"), file);
  const restore = await elapsed(async () => {
    await fresh.role("alertdialog").button("Restore").click();
    await fresh.role("dialog", "Restored").appears();
  });
  report({ measure: `Restore ${sessions} chats`, value: restore });
});
