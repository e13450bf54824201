import { expect, test } from "vitest";
import { newMachine, say, unsandboxed } from "./driver";

test("the columns fit a small window, and their widths are remembered", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Notes", { "notes.txt": "Nothing yet" });
  const app = await machine.launch();
  const splitter = app.role("separator", "Sidebar width");
  const panel = app.role("complementary", "Side panel");
  await app.role("heading", "What shall we work on?").appears();
  expect(await app.accessibilityFaults()).toEqual([]);
  await app.pick(app.button("Choose a folder"), folder);

  await app.button("Show side panel").click();
  await panel.role("tab", "Files").click();
  await panel.shows("notes.txt");
  await splitter.evaluate((element) => element.focus());
  await app.press("ArrowRight");
  await expect.poll(() => splitter.attribute("aria-valuenow")).toBe("272");
  await app.screenshots("panel");

  await app.resize(800, 600);
  await app.sidebar.disappears();
  const overflows = (main: HTMLElement) => main.scrollWidth > main.clientWidth;
  expect(await app.role("main").evaluate(overflows)).toBe(false);
  await app.button("Show sidebar").click();
  await panel.disappears();

  // At twice the size there is room for one column, and for part of a dialog.
  for (let step = 0; step < 10; step++) await app.press("Control+=");
  await expect.poll(() => app.evaluate(() => document.documentElement.style.fontSize)).toBe("200%");
  await app.send("Tidy up", unsandboxed("rm -r ~/Desktop/Old"), say("Left alone."));
  const top = (element: HTMLElement) => element.getBoundingClientRect().top;
  const commandTop = await app.sandboxDialog.css("pre").evaluate(top);
  expect(await app.sandboxDialog.button("Allow once").evaluate(top)).toBeGreaterThan(commandTop);
  await app.sandboxDialog.button("Deny").click();
  await app.answered("Left alone.");
  await app.button("Show sidebar").click();
  await app.screenshots("floating-sidebar");
  await app.chat("Tidy up").click();
  await app.sidebar.disappears();
  await app.press("Control+0");
  await app.sidebar.appears();

  await app.restart();
  await expect.poll(() => splitter.attribute("aria-valuenow")).toBe("272");
  expect(app.pageErrors()).toEqual([]);
});
