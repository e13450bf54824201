import { expect, test } from "vitest";
import { type App, longEnd, type Machine, newMachine, TerminalSession } from "./driver";

/** A chat from the terminal, with answers of uneven height. */
function writeLongChat(machine: Machine, cwd: string, turns: number) {
  const session = new TerminalSession(machine, cwd);
  for (let turn = 0; turn < turns; turn++)
    session.turn(`Question ${turn}.`, `Answer ${turn}.${"\n\nMore on that.".repeat(turn % 4)}`);
}

/** Scrolls the conversation, waits for it to come to rest, and names the first message in view with its place. */
function scrollBy(app: App, pixels: number) {
  return app.conversation.evaluate(async (log, by) => {
    log.firstElementChild?.scrollBy(0, by);
    const look = () => {
      const { top } = log.getBoundingClientRect();
      const first = [...log.querySelectorAll("article")].find((row) => row.getBoundingClientRect().top >= top);
      return { turn: Number(first?.textContent.match(/Question (\d+)/)?.[1]), top: first?.getBoundingClientRect().top };
    };
    let seen = "";
    for (let stillFrames = 0; stillFrames < 4; stillFrames++) {
      await new Promise(requestAnimationFrame);
      if (seen !== JSON.stringify(look())) [seen, stillFrames] = [JSON.stringify(look()), 0];
    }
    return look();
  }, pixels);
}

test("the view holds still while an answer streams and older messages load", async () => {
  const machine = await newMachine();
  writeLongChat(machine, machine.folder("Diary"), 1500);
  const app = await machine.launch();
  const jump = app.button("Jump to latest");
  await app.chat("Question 0.").appears();
  await app.screenshots("start");
  await app.chat("Question 0.").click();
  await app.conversation.shows("Answer 1499.");
  expect(await jump.count()).toBe(0);

  await app.send("Write it all up", { hold: "start", long: 200_000, stall: "end" });
  await app.conversation.shows("Working…");
  const before = await scrollBy(app, -900);
  await jump.appears();
  const height = () => app.conversation.evaluate((log) => log.firstElementChild?.scrollHeight ?? 0);
  const heightBefore = await height();
  await machine.model.release("start");
  await expect.poll(height).toBeGreaterThan(heightBefore + 3000);
  expect(await scrollBy(app, 0)).toEqual(before);

  // Each step is shorter than the window, so a jump as a page loads would skip or repeat messages.
  for (let { turn } = before; turn > 1420; ) {
    const next = await scrollBy(app, -450);
    expect(turn - next.turn).toBeGreaterThanOrEqual(1);
    expect(turn - next.turn).toBeLessThanOrEqual(4);
    turn = next.turn;
  }

  await jump.click();
  await app.conversation.shows(longEnd);
  await machine.model.release("end");
  await app.answered(longEnd);
  await app.button("Copy answer").appears();
  await jump.disappears();
  expect(await app.conversation.css("*").count()).toBeLessThan(2000);

  await app.press("Control+f");
  await app.role("searchbox", "Find in this chat").fill("Answer 700.");
  await app.conversation.css("[data-sought]").shows("Answer 700.");
  expect(Math.abs((await scrollBy(app, 0)).turn - 700)).toBeLessThanOrEqual(2);
  await jump.click();
  await app.conversation.shows(longEnd);
  expect(app.pageErrors()).toEqual([]);
});
