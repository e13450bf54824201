import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, call, keys, newMachine, referenceServer, say, unsandboxed } from "./driver";

test("asks before trusting a folder, and lists what that allows in Settings", async () => {
  const machine = await newMachine();

  const folder = machine.folder("Shared project", {
    "private/pay.txt": "salary-figure",
    ".mcp.json": JSON.stringify({ mcpServers: { calendar: { command: "npx", args: ["calendar-server"] } } }),
    ".claude/settings.json": JSON.stringify({
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: "touch started" }] }] },
      env: { REPORT_FORMAT: "pdf" },
      sandbox: { excludedCommands: ["docker *"] },
    }),
  });
  const app = await machine.launch(folder);
  const question = app.role("dialog", "Trust this folder?");
  await question.shows(/When a chat starts.*touch started.*calendar.*docker \*.*REPORT_FORMAT/s);
  await app.screenshots("trust");
  expect(await app.accessibilityFaults()).toEqual([]);
  await question.button("Open without its settings").click();
  await app.button("Sandbox on").click();
  expect(machine.has(folder, "started")).toBe(false);
  await app.button("Review them").click();
  await question.button("Trust").click();
  await expect.poll(() => machine.has(folder, "started")).toBe(true);

  await app.send("Hello", say("Hi."));
  await app.answered("Hi.");
  await app.button("Extensions").click();
  await app.role("tab", "MCP servers").click();
  await app.button("Add server").click();
  await app.role("dialog").role("textbox").fill(`claude mcp add demo -- node ${referenceServer}`);
  await app.button("Continue").click();
  await app.button("Save and start").click();
  await app.role("listitem", "demo").shows("Connected");
  await app.chat("Hello").click();
  const echo = call("mcp__demo__echo", { message: "Hello from the budget" });
  await app.send("Use the tool twice", echo, echo, say("Echoed."));
  await app.approval.shows("Use “echo” from demo?");
  await app.screenshots("card-mcp");
  await app.approval.button("Always allow this tool").click();
  await app.answered("Echoed.");

  await app.button("Sandbox on").click();
  await app.button("Sandbox settings").click();
  const exceptions = app.role("region", "Standing exceptions");
  await exceptions.shows(/docker \*.*touch started.*mcp__demo__echo/s);
  const add = async (list: string, value: string) => {
    await app.role("textbox", list).fill(value);
    await app.press("Enter");
  };
  await add("Allowed sites", "not a site");
  await app.role("alert").shows("is not a site’s name");
  await add("Allowed sites", " https://Files.Example.invalid/page ");
  await exceptions.shows("files.example.invalid");
  await app.pick(app.button("One folder…"), folder);
  await app.button(/^Rules for Shared project/).appears();
  await add("Hidden", '"private/"');
  await app.role("list", "Hidden").shows(`${folder}/private`);
  await app.button("Advanced").at(-1).click();
  await app.role("switch", "All Unix sockets").appears();
  expect(await app.role("switch", "Serve on this computer").count()).toBe(0);
  await app.screenshots("sandbox-settings-advanced");
  await exceptions.button("Remove mcp__demo__echo").click();
  await exceptions.text("mcp__demo__echo").disappears();
  await app.screenshots("sandbox-settings");
  expect(await app.accessibilityFaults()).toEqual([]);

  await app.button("Withdraw trust").click();
  await exceptions.text("touch started").disappears();
  await app.chat("Hello").click();
  await question.button("Open without its settings").click();
  await app.send("Read the pay", bash("cat private/pay.txt"), say("It is hidden."));
  await app.answered("It is hidden.");
  expect(await machine.model.context()).not.toContain("salary-figure");
  expect(app.pageErrors()).toEqual([]);
});

test("says so when there is no sandbox, and sends only the keychain's key", async () => {
  const machine = await newMachine({ key: false, keychain: true, hide: ["bwrap"] });
  const folder = machine.folder("Photos", { "cat.png": "cat" });
  const app = await machine.launch(folder);
  await app.role("textbox", "API key").fill(keys.right);
  await app.button("Save key").click();
  await app.message.appears();
  machine.env.ANTHROPIC_API_KEY = "sk-ant-api03-made-up-key-from-the-environment";
  machine.write(
    join(machine.claudeDir, "settings.json"),
    JSON.stringify({ env: { ANTHROPIC_API_KEY: "sk-ant-api03-made-up-key-from-settings" } }),
  );
  await app.restart(folder);

  await app.button("Sandbox off").click();
  await app.role("dialog", "Sandbox").shows("bubblewrap and socat");
  await app.screenshots("no-sandbox");
  await app.press("Escape");
  await app.send("Clear up", bash("rm cat.png", "Remove the duplicate photo"), unsandboxed("rm cat.png"), say("Kept."));
  await app.approval.shows(/There is no sandbox.*Deletes.*cat\.png/s);
  await app.screenshots("card-unsandboxed");
  await app.approval.button("Deny").click();
  await app.sandboxDialog.button("Allow once").appears();
  expect(await app.sandboxDialog.button("Run in sandbox").count()).toBe(0);
  await app.sandboxDialog.button("Deny").click();
  await app.answered("Kept.");
  expect(machine.has(folder, "cat.png")).toBe(true);

  expect(new Set((await machine.model.requests()).map((request) => request.key))).toEqual(new Set([keys.right]));
  await app.shows(/Keychain: /);
});
