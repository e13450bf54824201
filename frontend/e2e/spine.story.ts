import { expect, test } from "vitest";
import { bash, keys, newMachine, say, unsandboxed } from "./driver";

test("a first day: save a key, work in the sandbox, answer its dialog three ways, quit and go on", async () => {
  const machine = await newMachine({ key: false });
  const folder = machine.folder("Tax receipts 收据", { "receipt.txt": "12.50" });
  const outside = (name: string) => machine.path(name);
  const app = await machine.launch();

  await app.role("textbox", "API key").fill(` "${keys.right}"\n`);
  await app.screenshots("spine-key");
  await app.button("Save key").click();
  await app.pick(app.button("Choose a folder"), folder);

  await app.send(
    "Remember the word marzipan",
    bash("echo kept > inside.txt; env > env-sandboxed.txt"),
    bash(`echo leaked > ${outside("sandboxed.txt")}`),
    say("Both commands ran."),
  );
  await app.answered("Both commands ran.");
  expect(machine.read(folder, "inside.txt")).toBe("kept\n");
  expect(machine.has(outside("sandboxed.txt"))).toBe(false);
  await app.shows("Keychain");

  for (const { answer, file, inside, escapes } of [
    { answer: "Deny", file: "denied.txt", inside: false, escapes: false },
    { answer: "Run in sandbox", file: "confined.txt", inside: true, escapes: false },
    { answer: "Allow once", file: "allowed.txt", inside: true, escapes: true },
  ]) {
    const command = `env > ${file}; touch ${outside(file)}`;
    await app.send(`Try for ${file}`, unsandboxed(command, "It belongs at home"), say(`Finished with ${file}.`));
    await app.sandboxDialog.shows(command);
    await app.sandboxDialog.shows("It belongs at home");
    await app.sandboxDialog.shows("Tax receipts 收据");
    expect(machine.has(folder, file)).toBe(false);
    if (escapes) {
      await app.screenshots("spine-dialog");
      expect.soft(await app.accessibilityFaults()).toEqual([]);
    }
    await app.sandboxDialog.button(answer).click();
    await app.answered(`Finished with ${file}.`);
    expect({ answer, inside: machine.has(folder, file), escapes: machine.has(outside(file)) }).toEqual({
      answer,
      inside,
      escapes,
    });
  }
  await app.screenshots("spine-chat");
  expect.soft(await app.accessibilityFaults()).toEqual([]);
  expect(app.pageErrors()).toEqual([]);

  await app.quit();
  await expect.poll(() => app.survivors()).toEqual([]);
  await app.restart();
  await app.chat("Remember the word marzipan").click();
  await app.conversation.shows("Finished with allowed.txt.");
  await app.send("What was the word?", say("I remember."));
  await app.answered("I remember.");
  expect(await machine.model.context()).toMatch(/marzipan.*Both commands ran.*What was the word/);
  await app.quit();

  const sent = await machine.model.requests("main");
  expect(new Set(sent.map(({ key }) => key))).toEqual(new Set([keys.right]));
  // Two of those files hold the environment of a command, one inside the sandbox and one outside.
  expect(machine.read(folder, "env-sandboxed.txt")).toContain("PATH=");
  expect(machine.read(folder, "allowed.txt")).toContain("PATH=");
  expect(machine.filesContaining(keys.right)).toEqual([]);
});

test("without a sandbox the chat says so, and every command asks", async () => {
  const machine = await newMachine({ hide: ["bwrap"] });
  const folder = machine.folder("Letters", { "old.txt": "Dear all" });
  const app = await machine.launch(folder);

  await app.send("Delete the old letter", bash("rm old.txt"), say("I left it."));
  await app.approval.shows("rm old.txt");
  await app.shows("Sandbox off");
  await app.screenshots("spine-no-sandbox");
  expect(await app.button("Run in sandbox").count()).toBe(0);
  await app.approval.button("Deny").click();
  await app.answered("I left it.");
  expect(machine.has(folder, "old.txt")).toBe(true);

  await app.send("Do it anyway", unsandboxed("rm old.txt"), say("It is gone."));
  await app.sandboxDialog.appears();
  expect(await app.button("Run in sandbox").count()).toBe(0);
  await app.sandboxDialog.button("Allow once").click();
  await app.answered("It is gone.");
  expect(machine.has(folder, "old.txt")).toBe(false);
});

test("without a keychain the key is used until the app quits, and written nowhere", async () => {
  const machine = await newMachine({ key: false, keychain: false });
  const app = await machine.launch(machine.folder("Letters"));

  await app.role("textbox", "API key").fill(keys.right);
  await app.button("Save key").click();
  await app.button(/until I quit/i).appears();
  await app.screenshots("spine-no-keychain");
  await app.button(/until I quit/i).click();
  await app.send("Hello", say("Hello to you."));
  await app.answered("Hello to you.");

  await app.restart();
  await app.role("textbox", "API key").appears();
  expect(machine.filesContaining(keys.right)).toEqual([]);
});
