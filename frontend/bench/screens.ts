import { type App, newMachine, say } from "../e2e/driver";
import { elapsed, type History, median, report, settings, timeInput } from "./kit";

/** Times Usage, Settings and a backup, in an app that has imported its history. */
export async function screens(app: App, { sessions }: History) {
  const { machine } = app;
  await app.press("Control+n");
  await app.conversation.shows("What shall we do");
  await app.send("Hello", say("Hello to you."));
  await app.answered("Hello to you.");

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
  if (!settings.all) return;

  const fresh = await (await newMachine()).launch();
  await fresh.button("Settings").click();
  await fresh.role("tab", "Your data").click();
  await fresh.pick(fresh.button("Restore"), file);
  const restore = await elapsed(async () => {
    await fresh.role("alertdialog").button("Restore").click();
    await fresh.role("dialog", "Restored").appears();
  });
  report({ measure: `Restore ${sessions} chats`, value: restore });
}
