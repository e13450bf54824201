import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { type App, agent, bash, newMachine, say, TerminalSession, write } from "./driver";
import { artifacts } from "./driver/paths";

/** Runs in the page: where the focus is, and what is wrong with its ring. Nothing, for a stop met in this lap. */
function describeStop(lap: string) {
  const element = document.activeElement as HTMLElement;
  if (element.dataset.lap === lap) return null;
  element.dataset.lap = lap;
  const { outlineStyle, outlineWidth, outlineOffset } = getComputedStyle(element);
  const reach = Number.parseFloat(outlineWidth) + Number.parseFloat(outlineOffset);
  const box = element.getBoundingClientRect();
  // A text box shows the focus by its caret and its frame, and a splitter by its colour.
  let fault =
    outlineStyle === "none" && !element.matches("input, textarea, hr, [role=separator], body") ? "no ring" : "";
  for (let around = element.parentElement; around && outlineStyle !== "none"; around = around.parentElement) {
    const { overflow, opacity } = getComputedStyle(around);
    const edge = around.getBoundingClientRect();
    const room = Math.min(box.left - edge.left, edge.right - box.right, box.top - edge.top, edge.bottom - box.bottom);
    if (opacity === "0") fault ||= "invisible";
    if (overflow !== "visible" && room < reach - 0.6) fault ||= `clipped by ${around.className}`;
  }
  const name = (element.ariaLabel || element.innerText || element.tagName).replace(/\s+/g, " ").slice(0, 40);
  const area = `260x90+${Math.max(0, Math.round(box.left) - 16)}+${Math.max(0, Math.round(innerHeight - box.bottom) - 24)}`;
  return { name, fault, area, kind: element.tagName + element.className + element.parentElement?.className };
}

/** Tabs once round the window. Each new kind of stop gets a picture on the sheet e2e/artifacts/focus-<lap>.png. */
async function tabRound(app: App, lap: string, seen: Set<string>) {
  const [order, tiles]: [string[], string[]] = [[], []];
  for (;;) {
    await app.press("Tab");
    // In an empty message box, the first Tab takes the suggestion.
    const stop =
      (await app.evaluate(describeStop, lap)) ?? (await app.press("Tab").then(() => app.evaluate(describeStop, lap)));
    if (!stop) break;
    order.push(stop.name);
    if (seen.has(stop.kind)) continue;
    seen.add(stop.kind);
    expect.soft(stop.fault, `${lap}: ${stop.name}`).toBe("");
    const picture = join(artifacts, `focus-${lap}-${order.length}`);
    await app.screenshot(picture);
    tiles.push("(", `${picture}.png`, "-gravity", "SouthWest", "-crop", stop.area, "+repage", ")");
  }
  console.info(`${lap}: ${order.join(" → ")}`);
  const layout = ["-background", "gray", "-tile", "5x", "-geometry", "+3+3", join(artifacts, `focus-${lap}.png`)];
  if (tiles.length > 0) await promisify(execFile)("montage", [...tiles, ...layout]);
}

test("every stop of the Tab key in a chat has a whole ring", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Taxes", { "budget.csv": "Rent,900\n", "old/notes.txt": "March" });
  new TerminalSession(machine, folder, 2).turn("Plan the garden", "Beans by the fence.");
  const app = await machine.launch(folder);
  const seen = new Set<string>();
  await app.resize(1440, 900);
  await app.send("Tidy up", bash("cat budget.csv; echo Food,300 >> budget.csv"), agent("Check totals", say("Right.")), {
    text: "Done: `budget.csv`, as [the guide](https://example.com) says.\n\n```sh\nls\n```\n\n| A |\n| - |\n| 1 |",
    suggestion: "Make a chart",
  });
  await app.answered("1 file edited");
  await app.conversation.css("[aria-expanded=false]").at(0).click();
  await app.conversation.button("Review").click();
  await app.role("figure").appears();
  await tabRound(app, "chat", seen);
  await app.conversation.button("Undo").click();
  await app
    .role("dialog", "Rewind")
    .button(/^1 file/)
    .click();
  await tabRound(app, "rewind", seen);
  await app.press("Escape");
  for (const tab of ["Files", "Activity", "Tasks"]) {
    await app.role("tab", tab).click();
    await tabRound(app, tab, seen);
  }
  await app.send("Write to the bank", write(machine.path("Letters/bank.txt"), "Dear bank"), say("Written."));
  await app.approval.appears();
  await tabRound(app, "approval", seen);
});

test("every stop of the Tab key in Settings has a whole ring", async () => {
  const app = await (await newMachine()).launch();
  const seen = new Set<string>();
  await app.button("Settings").click();
  const tabs = app.role("tab");
  await tabs.appears();
  for (let n = 0; n < (await tabs.count()); n++) {
    await tabs.at(n).click();
    await tabRound(app, `settings-${n}`, seen);
  }
});
