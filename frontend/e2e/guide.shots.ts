import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { type App, frontend, keys, type Locator, newMachine, say, unsandboxed } from "./driver";
import { months, shoebox, sortTheShoebox } from "./jobs/kit";

/** Saves docs/images/<name>.png, small: the page without the menu bar, or one part of it. */
async function picture(app: App, name: string, part: Locator = app.window) {
  const path = join(frontend, "../docs/images", name);
  expect(await part.read()).not.toContain(app.machine.root);
  await app.machine.run("xdotool", "mousemove", "1599", "999");
  await app.screenshot(path);
  const area = await part.evaluate((element) => {
    const { width, height, left, bottom } = element.getBoundingClientRect();
    return `${Math.round(width)}x${Math.round(height)}+${Math.round(left)}+${Math.round(innerHeight - bottom)}`;
  });
  const crop = ["-gravity", "SouthWest", "-crop", area, "+repage"];
  await promisify(execFile)("mogrify", [...crop, "+dither", "-colors", "255", "-strip", `${path}.png`]);
}

test("the guide's pictures", async () => {
  const machine = await newMachine({ key: false });
  machine.folder("Desktop");
  const app = await machine.launch();
  await app.resize(960, 780);
  await app.role("textbox", "API key").appears();
  await picture(app, "welcome");
  await app.role("textbox", "API key").fill(keys.right);
  await app.press("Enter");

  await app.pick(app.button("Choose a folder"), machine.folder("Shoebox", shoebox));
  await app.send("Sort these into folders by month", ...sortTheShoebox);
  await app.answered("300 files moved");
  await app.role("group", "Suggestions").shows("Add up what I spent");
  await picture(app, "chat");

  await app.resize(1000, 880);
  await app.conversation.button("Undo").click();
  const dialog = app.role("dialog", "Rewind");
  await dialog.role("radio", "Files only").click();
  await dialog.button(/^300 files move back/).click();
  for (const month of months.slice(0, 3)) await dialog.role("checkbox", new RegExp(`^${month}`)).click();
  await dialog.shows("225 files move back");
  await picture(app, "rewind", dialog);
  await dialog.button("Cancel").click();

  await app.send(
    "Put July on my desktop",
    unsandboxed("cp -r 2026-07 ~/Desktop/July", "Copy July to your desktop"),
    say("Done."),
  );
  await expect.poll(() => app.sandboxDialog.button("Deny").attribute("aria-disabled")).toBe("false");
  await picture(app, "sandbox", app.sandboxDialog);
});
