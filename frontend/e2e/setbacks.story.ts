import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, keys, newMachine, say } from "./driver";

test("gets past a locked keychain and a revoked key without losing the message", async () => {
  const machine = await newMachine({ key: false });
  const lock = ["/org/freedesktop/secrets", "org.freedesktop.Secret.Service.Lock"];
  const login = "array:objpath:/org/freedesktop/secrets/collection/login";
  await machine.run("dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.secrets", ...lock, login);
  const folder = machine.folder("Letters");
  const app = await machine.launch(folder);
  await app.role("textbox", "API key").fill(keys.right);
  await app.press("Enter");
  await app.role("alert").shows("locked");
  await app.screenshots("keychain-locked");
  await app.button("Use until I quit").click();
  await app.button("Until you quit: Anthropic").appears();

  machine.env.ANTHROPIC_API_KEY = keys.wrong;
  await app.restart(folder);
  await app.send("Write to the bank", say("Here is the letter."));
  await app.conversation.role("status").appears();
  await app.screenshots("key-waiting");
  await app.role("alert").shows("wasn’t accepted");
  await app.screenshots("key-refused");
  await app.button("Open Settings").click();
  await app.button("Add key").click();
  await app.role("dialog", "Add key").field("API key").fill(keys.right);
  await app.button("Save key").click();
  await app.button("Use until I quit").click();
  await app.role("dialog").disappears();
  await app.screenshots("key-replaced");
  await app.chat("Write to the bank").click();
  await app.button("Try again").click();
  await app.answered("Here is the letter.");
  await app.conversation.shows("Sent your message again");
  expect(await app.conversation.role("article").count()).toBe(1);
  await app.screenshots("key-sent-again");
  expect(app.pageErrors()).toEqual([]);
});

test("asks before each change that undo cannot cover, shows all of a 10 MB result, and stops at a limit", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Studio", { "film.mov": "" });
  truncateSync(join(folder, "film.mov"), 20e9);
  const app = await machine.launch(folder);

  await app.message.type("Ask @gen");
  await app.role("option", /general-purpose/).appears();
  await app.screenshots("mention-agent");
  await app.press("Enter");
  expect(await app.message.read()).toBe("Ask @helper›general-purpose ");
  await machine.model.teach(
    "Ask @agent-general-purpose",
    bash("seq -f 'Frame %.0f of the film is fine' 300000 | tee frames.txt", "Check every frame"),
    bash("rm film.mov", "Remove the film"),
    say("Every frame is fine."),
  );
  await app.press("Enter");
  await app.button("Ask before each change").click();
  await app.conversation.role("article").shows("Ask @helper›general-purpose");
  await app.approval.shows("Check every frame");
  await app.screenshots("ask-each");
  await app.approval.button("Allow once").click();
  await app.approval.shows(/Deletes.*film\.mov/s);
  await app.approval.button("Deny").click();
  await app.answered("Every frame is fine.");
  expect(["film.mov", "frames.txt"].map((name) => machine.has(folder, name))).toEqual([true, true]);
  expect(await machine.model.context()).toMatch(/invoke the agent \\"general-purpose/);
  await app.screenshots("ask-each-done");

  await app.conversation.button(/Check every frame/).click();
  await app.screenshots("output-cut");
  await app.button("Show all").click();
  await app.button("Show all").disappears();
  await app.conversation.css("pre").having("Frame 1 of").at(0).click();
  await app.press("End");
  await app.conversation.shows("Frame 300000 of the film");
  await app.screenshots("output-whole");

  await app.press("Control+,");
  await app.role("tab", "Advanced").click();
  const spending = app.role("spinbutton", /^Spending per chat/);
  await spending.fill("-1");
  await app.press("Enter");
  await app.role("alert").shows("can’t be below zero");
  await app.screenshots("advanced-refused");
  await spending.fill("0.0001");
  await app.role("textbox", "Fallback models").fill("sonnet");
  await app.press("Enter");
  await app.role("list", "Fallback models").shows("sonnet");
  await app.screenshots("advanced-filled");
  await app.chat("Scripted chat").click();
  await app.send("Check them again", say("They are still fine."));
  await app.role("alert").shows("reached its spending limit");
  await app.screenshots("advanced-limit");
  await app.button("Change the limit").click();
  await spending.fill("");
  await app.chat("Scripted chat").click();
  await app.button("Try again").click();
  await app.answered("They are still fine.");
  expect(app.pageErrors()).toEqual([]);
});
