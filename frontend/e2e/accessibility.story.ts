import { expect, test } from "vitest";
import { bash, keys, newMachine, say, unsandboxed, write } from "./driver";

test("axe finds nothing on any screen, in either theme", async () => {
  const machine = await newMachine({ key: false });
  const folder = machine.folder("Notes", { "notes.txt": "Nothing yet\n" });
  const app = await machine.launch();
  let dark = false;

  async function audit(screen: string) {
    await app.window.css("[aria-busy=true]").disappears();
    const faults = await app.accessibilityFaults();
    dark = !dark;
    await app.theme(dark ? "dark" : "light");
    expect.soft([...faults, ...(await app.accessibilityFaults())], screen).toEqual([]);
  }

  async function auditTabs(screen: string) {
    const tabs = app.role("tab");
    await tabs.at(0).appears();
    for (let index = 0; index < (await tabs.count()); index++) {
      await tabs.at(index).click();
      await audit(`${screen}: ${await tabs.at(index).read()}`);
    }
  }

  await app.button("On a company network?").click();
  await app.button("Name and API address").click();
  await app.role("textbox", "API key").fill(keys.wrong);
  await app.press("Enter");
  await app.role("alert").appears();
  await audit("the key");
  await app.role("textbox", "API key").fill(keys.right);
  await app.press("Enter");
  await app.button("Choose a folder").appears();
  await audit("the start");

  await app.pick(app.button("Choose a folder"), folder);
  await app.message.appears();
  await audit("a new chat");
  const answer = "## Done\n\n| File | Lines |\n| - | - |\n| plan.md | 1 |\n\n```js\nconst done = true;\n```";
  await app.send("Make a plan", write(`${folder}/plan.md`, "# Plan\n"), bash("ls"), unsandboxed("true"), say(answer));
  await app.sandboxDialog.appears();
  await audit("the sandbox dialog");
  await app.sandboxDialog.button("Deny").click();
  await app.answered("const done");
  await app.button("Show side panel").click();
  await auditTabs("a chat");

  for (const [shortcut, screen] of [
    ["Control+k", "the palette"],
    ["Control+/", "the shortcuts"],
  ] as const) {
    await app.press(shortcut);
    await app.role("dialog").appears();
    await audit(screen);
    await app.press("Escape");
    await app.role("dialog").disappears();
  }

  await app.button("Usage").click();
  await app.role("region", "By chat").appears();
  await audit("Usage");
  for (const screen of ["Extensions", "Settings"]) {
    await app.button(screen).click();
    await app.role("heading", screen).appears();
    await auditTabs(screen);
  }
  await app.role("searchbox", "Search chats").fill("plan");
  await app.role("region", "Search results").css("mark").at(0).appears();
  await audit("search");
});
