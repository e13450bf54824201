import { chmodSync, existsSync } from "node:fs";
import { expect, test } from "vitest";
import { type App, keys, newMachine, pinnedEngine, say } from "./driver";

const openSettings = async (app: App, tab: string) => {
  await app.press("Control+,");
  await app.role("tab", tab).click();
};

test("adds, tests, switches and removes keys, and checks the set-up", async () => {
  const machine = await newMachine({ key: false, keychain: false });
  const app = await machine.launch();
  await app.button("Set up later").appears();
  await machine.run("xdotool", "key", "ctrl+comma"); // through the native menu
  await app.role("tab", "Account").click();
  await app.shows("No key is saved.");

  await app.restart(machine.folder("Notes"));
  await app.role("textbox", "API key").fill(keys.right);
  await app.button("Save key").click();
  await app.button("Use until I quit").click();
  await app.send("Hello", say("Hello there."));
  await app.answered("Hello there.");
  await app.button("Until you quit: Anthropic").click();

  await app.button("Add key").click();
  const form = app.role("dialog", "Add key");
  await form.field("API key").fill(`${keys.right}-work`);
  await form.field("Name").fill("Work");
  await form.field("API address").fill(`${machine.model.url}/v1/`);
  await app.screenshots("add-key");
  await form.button("Save key").click();
  await form.button("Use until I quit").click();
  await app.button("Test Work").click();
  await app.shows("It works.");
  await app.button("Use Anthropic").click();
  await app.button("Use Work").appears();
  await app.screenshots("account");
  await app.button("More for Work").click();
  await app.role("menuitem", "Remove").click();
  await app.role("alertdialog").button("Remove").click();
  await app.button("Test Work").disappears();

  await app.role("tab", "Check-up").click();
  await app.role("group", "Keychain").role("img", "Needs attention").appears();
  await app.role("group", "Sandbox").shows("Commands run inside a sandbox.");
  await app.role("group", "Connection").shows("accepts your key");
  await app.screenshots("check");
});

test("refuses an old engine, takes a chosen one and its sign-in, and shows the plan's limits", async () => {
  // No login shell, whose PATH could lead to an engine of this computer's own.
  const env = { DESKHAND_CLI: undefined, SHELL: undefined, PATH: "/usr/bin:/bin", CLAUDE_CODE_OAUTH_TOKEN: "made-up" };
  expect(existsSync("/usr/bin/claude"), "this story needs a system with no engine in /usr/bin").toBe(false);
  const machine = await newMachine({ key: false, env });
  // Whatever a signed-in engine might ask of another host ends at the scripted model.
  Object.assign(machine.env, { HTTPS_PROXY: machine.model.url, NO_PROXY: "127.0.0.1" });
  machine.write(".local/bin/claude", "#!/bin/sh\necho '2.0.1 (Claude Code)'\n");
  chmodSync(machine.path(".local/bin/claude"), 0o700);
  const app = await machine.launch(machine.folder("Notes"));

  await app.role("alert").shows("is version 2.0.1, and Deskhand needs 2.1.328 or newer");
  await app.screenshots("old-engine");
  await app.pick(app.button("Choose a file"), pinnedEngine);
  await app.button("Use that instead").appears();
  await app.screenshots("sign-in");
  await app.button("Use that instead").click();

  const limit = { status: "allowed_warning", "representative-claim": "five_hour", "5h-utilization": "0.93" };
  const reset = String(Math.floor(Date.now() / 1000) + 3600);
  const headers = Object.entries({ ...limit, reset, "5h-reset": reset, "5h-surpassed-threshold": "0.9" }).map(
    ([name, value]) => [`anthropic-ratelimit-unified-${name}`, value],
  );
  await app.send("Hello", { text: "Hello there.", headers: Object.fromEntries(headers) });
  await app.answered("Hello there.");
  await app.button("An access token").appears();
  await app.button("Usage").click();
  await app.role("region", "Plan limits").shows(/Five-hour limit.*93%.*Nearly used up/s);
  await app.screenshots("plan");
});

test("shows usage, stops at the limit, and backs up, erases and restores", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Tax", { "receipt.txt": "12.50" });
  const app = await machine.launch(folder);
  await app.send("Add up the receipts", {
    text: "They come to 12.50.",
    usage: { output_tokens: 40_000, cache_read_input_tokens: 90_000 },
  });
  await app.answered("They come to 12.50.");

  await app.button("Usage").click();
  await app.role("region", "By folder").shows("Tax");
  await app.pick(app.button("Export CSV"), machine.path("usage.csv"));
  await app.shows("Saved usage.csv");
  expect(machine.read("usage.csv")).toContain(",40000,90000,");
  await app.role("spinbutton", "Limit in US dollars").fill("0.01");
  await app.role("switch", "Stop at a limit").click();
  await app.shows("has reached your limit of $0.01");
  await app.screenshots("usage");
  await app.role("region", "By chat").button("Add up the receipts").click();
  await app.send("And the total with tax?", say("That makes 15."));
  await app.shows("You have reached your monthly limit of $0.01");
  await app.button("Monthly limit reached").click();
  await app.role("switch", "Stop at a limit").click();
  await app.window.text(/has reached your limit/).disappears();

  await openSettings(app, "Your data");
  await app.screenshots("data");
  await app.pick(app.button("Back up"), machine.path("mine.deskhand"));
  await app.shows("Backed up to mine.deskhand");
  await app.button("Erase everything").click();
  await app.screenshots("erase");
  await app.role("alertdialog").button("Erase everything").click();
  await app.role("tab", "Your data").disappears();
  await app.sidebar.appears();
  expect(machine.filesContaining("Add up the receipts").sort()).toEqual([
    machine.path("mine.deskhand"),
    machine.path("usage.csv"),
  ]);
  expect(machine.read(folder, "receipt.txt")).toBe("12.50");

  await openSettings(app, "Your data");
  await app.pick(app.button("Restore"), machine.path("mine.deskhand"));
  await app.role("alertdialog").button("Restore").click();
  await app.role("dialog", "Restored").shows("One chat was added.");
  const loadedAt = () => app.evaluate(() => performance.timeOrigin);
  const before = await loadedAt();
  await app.button("Done").click();
  await expect.poll(loadedAt).not.toBe(before);
  await app.chat("Add up the receipts").click();
  await app.conversation.shows("They come to 12.50.");
  expect(app.pageErrors()).toEqual([]);
});
