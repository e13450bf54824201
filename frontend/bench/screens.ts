import { type App, newMachine } from "../e2e/driver";
import { elapsed, type History, median, report, settings, timeInput } from "./kit";

/** Times Settings and a backup, in an app that has imported its history. */
export async function screens(app: App, { sessions }: History) {
  const { machine } = app;
  const value = await median(async () => {
    await app.button("Extensions").click();
    await app.role("heading", "Extensions").appears();
    return timeInput(app, () => app.button("Settings").click(), { within: "main", text: "Appearance" });
  });
  report({ measure: "Open Settings", value, target: { atMost: 100 } });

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
