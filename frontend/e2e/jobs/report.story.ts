import { expect, test } from "vitest";
import { newMachine } from "../driver";
import { countClicks } from "./kit";
import { makeTheReport, sales } from "./sales";

test("turns three messy spreadsheets into a report with a chart", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Sales", sales);
  const app = await machine.launch();
  const clicks = await countClicks(app);
  const panel = app.role("tabpanel");
  const isDrawn = (chart: HTMLElement) => (chart as HTMLImageElement).naturalWidth > 0;

  await app.pick(app.button("Choose a folder"), folder);
  await app.send("Make one report from these three, with a chart", ...makeTheReport(folder));
  await app.answered("3 files created");
  await expect.poll(() => app.conversation.role("img", "Sales by month").evaluate(isDrawn)).toBe(true);
  await app.screenshots("report-answer");

  await app.conversation.role("link", "Report/report.md").click();
  await panel.shows(/Sales, first quarter.*3515\.25/s);
  await expect.poll(() => panel.role("img", "Sales by month").evaluate(isDrawn)).toBe(true);
  await app.screenshots("report-open");
  expect(await app.accessibilityFaults()).toEqual([]);
  await panel.role("link", "a spreadsheet").click();
  await app.role("region", "Table").shows("4355");
  expect(await clicks()).toBeLessThanOrEqual(4);

  // The figures can be checked against the originals, however those were saved.
  await app.button("Show the files in Sales").click();
  for (const [name, cell] of [
    [/^Zürich/, "März"],
    [/^web export/, "1290"],
    [/^North shop/, "1,200.50"],
  ] as const) {
    await panel.button(name).click();
    await app.role("region", "Table").text(cell).appears();
    await app.button("Back").click();
  }
  expect(app.pageErrors()).toEqual([]);
});
