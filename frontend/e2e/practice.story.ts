import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { newMachine } from "./driver";

test("practice needs no key: it sorts receipts, retries, asks to leave the sandbox and is undone", async () => {
  const machine = await newMachine({ key: false });
  const folder = machine.path("Deskhand Practice/Receipts");
  const visible = () => readdirSync(folder).filter((name) => !name.startsWith("."));
  const app = await machine.launch();
  const suggestions = app.role("group", "Suggestions");
  const take = async (suggestion: RegExp) => {
    await suggestions.button(suggestion).click();
    await app.button("Send").click();
  };

  await app.button(/practice/).click();
  await app.role("note").shows("scripted");
  const receipts = visible();
  expect(receipts).toHaveLength(8);
  await app.screenshots("practice-start");

  await app.button("Start the task").click();
  await app.answered("261.20");
  expect(visible()).toEqual(["2026-01", "2026-02", "2026-03", "summary.csv"]);
  expect(machine.read(folder, "summary.csv")).toContain("2026-02,2,80.35");
  await suggestions.appears();
  await app.screenshots("practice-sorted");

  await take(/helper/);
  await app.role("status").having("Trying again").appears();
  await app.answered("The helper got through");

  await take(/copy outside/);
  await app.sandboxDialog.button("Allow once").click();
  await app.answered("You allowed that one command");
  expect(machine.read("Deskhand Practice/Receipts summary.csv")).toBe(machine.read(folder, "summary.csv"));
  await app.screenshots("practice-end");
  expect.soft(await app.accessibilityFaults()).toEqual([]);

  await (await app.scrollBackTo("Sort these receipts")).button("Rewind to here").click();
  await app.role("dialog", "Rewind").button("Rewind").click();
  await expect.poll(visible).toEqual(receipts);

  await app.restart("--practice");
  await app.button("Start the task").appears();
  expect(machine.has("Deskhand Practice/Receipts 2")).toBe(true);
  expect(await machine.model.requests()).toEqual([]);
});
