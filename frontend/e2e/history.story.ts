import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type App, newMachine, say, TerminalSession, write } from "./driver";

async function chooseFromMenu(app: App, item: string) {
  await app.button("Chat menu").click();
  await app.role("menuitem", item).click();
}

test("finds, follows and tidies the chats of a terminal", async () => {
  const machine = await newMachine();
  const [taxes, trip] = [machine.folder("Taxes 2026"), machine.folder("Trip")];
  const long = new TerminalSession(machine, taxes, 1).turn("Sort my receipts by month", "Sorted.");
  for (let n = 1; n <= 150; n++) {
    const output = n === 40 ? `${"scan.pdf\n".repeat(900)}Café-Zürich.pdf` : undefined;
    long.turn(`Check receipt ${n}`, `Receipt ${n} adds up.`, output);
  }
  const growing = new TerminalSession(machine, trip).turn("Plan three days in Kyoto", "第一天参观清水寺。");
  const doomed = new TerminalSession(machine, trip, 3).turn(
    "Make a packing list",
    "Bring the receipt for your rail pass.",
  );
  for (let n = 1; n <= 15; n++)
    new TerminalSession(machine, taxes, 6 * n).turn(`Budget for week ${n}`, "One receipt is missing.");

  const app = await machine.launch();
  await app.chat("Plan three days in Kyoto").click();
  await app.conversation.shows("清水寺");
  const registered = join(machine.claudeDir, "sessions", `${process.pid}.json`);
  machine.write(registered, JSON.stringify({ pid: process.pid, sessionId: growing.id, entrypoint: "cli" }));
  growing.turn("Add a day in Nara", "The deer park is best early.");
  await app.conversation.shows("The deer park is best early.");
  await app.shows("This chat is open in a terminal");
  await app.screenshots("history-list");
  expect(await app.accessibilityFaults()).toEqual([]);
  fs.rmSync(registered);
  await app.button("Continue in a copy").disappears();

  const search = app.role("searchbox", "Search chats");
  const results = app.role("region", "Search results");
  await search.fill("receipt");
  await results.shows("17 chats");
  expect(await results.role("button").at(0).read()).toContain("Sort my receipts by month");
  await app.screenshots("history-search");
  expect(await app.accessibilityFaults()).toEqual([]);
  await results.button(/Show more chats/).click();
  await results.shows("Budget for week 15");
  await app.button(/^Folder /).click();
  await app.role("menuitemradio", /^Trip/).click();
  await results.shows("1 chat");
  await search.fill("清水");
  expect(await results.css("mark").having("清水").read()).toBe("清水");
  await search.fill("cafe-zurich.pdf");
  await results.button("Clear filters").click();
  await results.role("button").having("Café-Zürich.pdf").click();
  await app.conversation.shows("Café-Zürich.pdf");
  await app.screenshots("history-hit");
  expect(app.children().filter(({ command }) => command.includes("stream-json"))).toEqual([]);
  await search.click();
  await app.press("Escape");

  await app.button("Outline").click();
  await app.screenshots("history-outline");
  await app.role("dialog", "Outline").button("Check receipt 2").click();
  await app.conversation.shows("Receipt 2 adds up.");

  await chooseFromMenu(app, "Rename…");
  await app.role("textbox", "Name").fill("Tax return");
  await app.press("Enter");
  await chooseFromMenu(app, "Pin");
  await app.sidebar.button("Pinned").appears();
  await app.button("Chat menu").click();
  await app.pick(app.role("menuitem", "Export as Markdown…"), machine.path("export.md"));
  await app.shows("Saved export.md");
  expect(machine.read("export.md")).toContain("Café-Zürich.pdf");

  await app.press("Control+k");
  await app.screenshots("history-palette");
  expect(await app.accessibilityFaults()).toEqual([]);
  await app.role("combobox").fill("packing");
  await app.press("Enter");
  await app.conversation.shows("rail pass");

  await app.chat("Make a packing list").rightClick();
  await app.screenshots("history-menu");
  await app.role("menuitem", "Select chats").click();
  await app.chat("Plan three days in Kyoto").click();
  const deleteBoth = app.role("toolbar", "Selected chats").button("Delete…");
  const question = app.role("alertdialog", "Delete 2 chats?");
  await deleteBoth.click();
  await question.shows("terminal’s own transcript");
  await app.screenshots("history-delete");
  await question.button("Delete").click();
  await app.chat("Make a packing list").disappears();
  await app.role("listitem").having("2 chats deleted").button("Undo").click();
  await app.chat("Make a packing list").appears();
  await search.click();
  const focused = () => app.evaluate(() => document.activeElement?.textContent);
  await app.press("ArrowDown");
  await expect.poll(focused).toBe("Plan three days in Kyoto");
  for (const row of ["Previous 7 days", "Make a packing list"]) {
    await app.press("ArrowDown");
    await expect.poll(focused).toBe(row);
  }
  await app.press("Delete");
  await app.role("alertdialog", "Delete this chat?").button("Delete").click();
  await app.shows("Chat deleted");
  await app.role("alertdialog").disappears();

  expect(app.pageErrors()).toEqual([]);

  await app.restart();
  await app.button("Arrange the list").click();
  await app.role("menuitemradio", "Group by folder").click();
  await app.sidebar.button("Trip").appears();
  await app.reload();
  await app.sidebar.button("Trip").appears();
  await app.chat("Tax return").appears();
  expect(await app.chat("Make a packing list").count()).toBe(0);
  expect(await app.sidebar.button("Plan three days in Kyoto").count()).toBe(1);
  expect(fs.existsSync(doomed.path)).toBe(true);
});

test("forks a chat whose transcript is gone and whose folder has moved", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Garden");
  const session = new TerminalSession(machine, folder)
    .turn("Plan the garden", "Beans by the fence.")
    .turn("Now add roses", "Roses by the door.");
  const app = await machine.launch();
  await app.chat("Plan the garden").click();
  await app.conversation.shows("Roses by the door.");
  fs.rmSync(session.path);
  fs.renameSync(folder, machine.path("Allotment"));

  await app.conversation.role("article").having("Now add roses").button("Fork from here").click();
  await app.chat("Copy of Plan the garden").appears();
  await app.restart();
  await app.chat("Copy of Plan the garden").click();
  await expect.poll(() => app.message.evaluate((box) => (box as HTMLTextAreaElement).value)).toBe("Now add roses");
  await app.button("Locate folder").appears();
  await app.screenshots("history-locate");
  await app.pick(app.button("Locate folder"), machine.path("Allotment"));
  await app.button("Locate folder").disappears();

  await app.send("Now add tulips", say("Tulips along the path."));
  await app.answered("Tulips along the path.");
  const context = await machine.model.context();
  expect(context).toContain("Beans by the fence.");
  expect(context).not.toMatch(/\broses/i);

  await chooseFromMenu(app, "Continue in a copy");
  await app.chat("Copy of Plan the garden (2)").appears();
  await app.button("Copies of this chat").click();
  await app.screenshots("history-branches");
  expect(await app.accessibilityFaults()).toEqual([]);
  await app
    .role("dialog", "Copies of this chat")
    .button(/^Plan the garden/)
    .click();
  await app.conversation.shows("Roses by the door.");

  await app.send(
    "Order seeds",
    { hold: "order", ...write(machine.path("order.txt"), "seeds") },
    { hold: "done", ...say("Ordered.") },
  );
  await app.sidebar.role("img", "Working").appears();
  const other = app.sidebar.button("Copy of Plan the garden");
  await other.click();
  await machine.model.release("order");
  await app.sidebar.button("Needs you").appears();
  await app.screenshots("history-needs-you");
  await app.sidebar.button("Plan the garden").click();
  await app.approval.button("Deny").click();
  await other.click();
  await app.conversation.shows("Tulips along the path.");
  await machine.model.release("done");
  await app.sidebar.role("img", "Unread").appears();
  await app.sidebar.button("Plan the garden").click();
  await app.sidebar.role("img", "Unread").disappears();

  await chooseFromMenu(app, "Copy terminal command");
  await app.shows("Command copied");
  await chooseFromMenu(app, "Archive");
  await app.sidebar.button("Plan the garden").disappears();
  await app.sidebar.button("Archived").click();
  await app.sidebar.button("Plan the garden").appears();
  expect(app.pageErrors()).toEqual([]);

  await app.quit();
  machine.write(join(machine.dataDir, "history.db"), "not a database".repeat(100));
  await app.start();
  await app.shows("Your chats were repaired");
  await app.screenshots("history-repaired");
  await app.role("searchbox", "Search chats").fill("tulips path");
  await app.role("region", "Search results").shows("Tulips along the path.");
  await app.screenshots("history-found-again");
});
