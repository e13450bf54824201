import { expect, test } from "vitest";
import { built, newMachine, say, unsandboxed, until } from "./driver";

test("a chat outlasts Stop, a reload, a second launch and a crash", async () => {
  const machine = await newMachine({ ordinaryUser: true });
  const folder = machine.folder("Letters");
  const app = await machine.launch(folder);

  // Stop keeps what was written, and marks it.
  await app.send("Write a letter", { text: "Dear neighbour, about the fence", stall: "for ever" });
  await app.conversation.shows("about the fence");
  await app.button("Stop").click();
  await app.answered(/stopped/i);
  await app.conversation.shows("about the fence");

  // A reloaded page still has the question, and Enter does not allow.
  await app.send("Post it", unsandboxed(`touch ${machine.path("posted.txt")}`), say("Not posted."));
  await app.sandboxDialog.appears();
  await app.reload();
  await until("the dialog to take input", async () => {
    const allow = app.sandboxDialog.button("Allow once");
    return allow.evaluate((button) => !button.matches(":disabled, [aria-disabled=true]"));
  });
  await app.press("Enter");
  await app.answered("Not posted.");
  await app.conversation.shows("about the fence");
  expect(machine.has("posted.txt")).toBe(false);

  // A second launch hands its folder to the first, and ends.
  const second = machine.start(machine.reachable(built("deskhand")), machine.folder("Holiday photos"));
  await app.shows("Holiday photos");
  await until("the second launch to end", () => !second.running);
  await app.chat("Write a letter").click();

  // A crash takes the engine and its commands along.
  await app.send("Wait for a reply", unsandboxed("touch waiting.txt; sleep 600"));
  await app.sandboxDialog.button("Allow once").click();
  await until("the command to run", () => app.children().some(({ command }) => command === "sleep 600"));
  await app.kill();
  await expect.poll(() => app.survivors()).toEqual([]);

  await app.restart();
  await app.chat("Write a letter").click();
  await app.conversation.shows("Wait for a reply");
  await app.send("Are you there?", say("Still here."));
  await app.answered("Still here.");
  expect(await machine.model.context()).toContain("about the fence");
});
