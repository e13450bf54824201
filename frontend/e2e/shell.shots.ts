import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { type App, keys, newMachine, pinnedEngine, say, serve, TerminalSession } from "./driver";

const words = "Quarterly receipts and expense claims for the northern office, final version";
const unbroken = "Scan_2026-03-14_Northern_Office_Expense_Claim_Reimbursement_Final_v12_signed_copy";

async function showTabs(app: App, prefix: string, ...tabs: string[]) {
  for (const tab of tabs) {
    await app.role("tab", tab).click();
    await app.screenshots(`${prefix}-${tab.toLowerCase().replace(" ", "-")}`);
  }
}

const scrollTo = (app: App, heading: string) =>
  app.role("heading", heading).evaluate((element) => element.scrollIntoView());

test("a download that is cancelled, corrupt or out of room, and then the key", async () => {
  const size = fs.statSync(pinnedEngine).size;
  const releases = await serve((_, response) => {
    response.write(Buffer.alloc(size >> 3));
    const trickle = setInterval(() => response.write(Buffer.alloc(1000)), 200);
    response.on("close", () => clearInterval(trickle));
  });
  const env = { DESKHAND_CLI: undefined, SHELL: undefined, PATH: "/usr/bin:/bin", DESKHAND_RELEASES_URL: releases };
  const machine = await newMachine({ key: false, env });
  const app = await machine.launch();
  await app.button(/^Download/).appears();
  await app.button("Look again").click();
  await app.shows("was not found");
  await app.screenshots("setup-welcome");
  await app.button(/^Download/).click();
  await app.shows(/4\d(\.\d)?.MB of/);
  await app.screenshots("setup-downloading");
  await app.button("Pause").click();
  await app.button("Resume download").appears();
  await app.screenshots("setup-cancelled");

  const engines = join(machine.dataDir, "engine");
  const part = join(engines, ...fs.readdirSync(engines), "claude.part");
  fs.truncateSync(part, size);
  await app.button("Resume download").click();
  await app.shows("not the genuine");
  await app.screenshots("setup-corrupt");

  fs.symlinkSync("/dev/full", part);
  await app.button(/^Download/).click();
  await app.shows("disk is full");
  await app.screenshots("setup-disk-full");

  await app.pick(app.button(/^Choose/), pinnedEngine);
  await app.role("textbox", "API key").appears();
  await app.screenshots("setup-key");
  await app.role("textbox", "API key").fill(keys.noCredit);
  await app.button("Save key").click();
  await app.role("alert").shows("no credit");
  await app.button("On a company network?").click();
  await app.screenshots("setup-key-refused");
});

test("every screen with no data", async () => {
  const machine = await newMachine();
  const app = await machine.launch();
  await app.button("Choose a folder").appears();
  await app.screenshots("empty-start");
  await app.button("Usage").click();
  await app.role("searchbox", "Search chats").fill("nothing");
  await app.screenshots("empty-usage");
  await app.role("searchbox", "Search chats").fill("");
  await app.button("Extensions").click();
  await showTabs(app, "empty", "Skills", "Plugins", "Helpers");
  await app.role("tab", "MCP servers").click();
  await app.button("Add server").click();
  await app.screenshots("empty-paste");
  await app.press("Escape");
  await app.button("Settings").click();
  await showTabs(app, "empty", "General", "Account", "Sandbox", "Undo", "Check-up", "Advanced", "Your data");
  machine.write(`${unbroken}.deskhand`, "Not a backup");
  await app.pick(app.button("Restore"), machine.path(`${unbroken}.deskhand`));
  await app.role("alertdialog").button("Restore").click();
  await app.shows("is not a Deskhand backup");
  await app.screenshots("bad-backup");
  await app.press("Escape");
  await app.press("Control+k");
  await app.screenshots("empty-palette");
});

test("an import under way, and long names", async () => {
  const machine = await newMachine();
  const folders = [machine.folder(words), machine.folder(unbroken), machine.folder("Trip")];
  for (const [n, folder] of folders.entries()) {
    new TerminalSession(machine, folder, n).turn(words, `${words}.`).turn(unbroken, unbroken);
    new TerminalSession(machine, folder, 9 * n).turn(unbroken, "Done.");
  }
  const app = await machine.launch(folders[0] as string);
  await app.send(`${words}: ${unbroken}`, { ...say("Done."), usage: { output_tokens: 4_000_000 } });
  await app.answered("Done.");
  await app.button("Usage").click();
  await app.role("region", "By folder").shows("Quarterly");
  await app.role("searchbox", "Search chats").fill("northern");
  await app.screenshots("long-usage");
  await app.role("searchbox", "Search chats").fill("");
  await scrollTo(app, "By folder");
  await app.button("Arrange the list").click();
  await app.screenshots("long-options");
  await app.role("menuitemradio", "Group by folder").click();
  await app.restart();
  await app.press("Control+k");
  await app.screenshots("long-palette");
  await app.press("Escape");
  await app.button("Arrange the list").click();
  await app.role("menuitem", "Select chats").click();
  await app.screenshots("long-select");

  await app.quit();
  for (let n = 0; n < 4000; n++) {
    const session = new TerminalSession(machine, folders[2] as string, n / 10);
    for (let turn = 0; turn < 5; turn++) session.turn(`Budget for week ${n}`, words.repeat(20));
  }
  await app.start([]);
  await app.role("progressbar").appears();
  await app.screenshots("importing");
});

test("what an organisation has set", async () => {
  const machine = await newMachine();
  const sandbox = {
    allowUnsandboxedCommands: false,
    network: { allowManagedDomainsOnly: true, allowedDomains: ["intranet.example.com", "*.files.example.com"] },
  };
  const policy = machine.folder("policy", {
    "managed-settings.json": JSON.stringify({ sandbox }),
    "managed-mcp.json": JSON.stringify({ mcpServers: { "company-wiki": { command: "false" } } }),
  });
  // The policy is in an /etc that only this app sees.
  const etc = fs.readdirSync("/etc").filter((name) => name !== "claude-code");
  const mounts = etc.flatMap((name) => ["--ro-bind-try", `/etc/${name}`, `/etc/${name}`]);
  const within = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--tmpfs", "/etc", ...mounts];
  const app = await machine.launchWith({
    within: [...within, "--ro-bind", policy, "/etc/claude-code"],
    args: [machine.folder("Notes")],
  });
  await app.send("Hello", say("Hello there."));
  await app.answered("Hello there.");
  await app.button("Settings").click();
  await showTabs(app, "managed", "Sandbox");
  await app.shows("Locked by your organisation");
  await scrollTo(app, "Sites");
  await app.screenshots("managed-locks");

  // The engine lists claude.ai's connections only for a real account, so their rows are added to the backend's answer.
  await app.execute(
    `const call = go.main.Bridge.Call;
     go.main.Bridge.Call = async (name, args) => {
       const reply = await call(name, args);
       if (name === "Extensions.List") reply.value.servers.push(...arguments[0]);
       return reply;
     }`,
    [
      Object.entries({ "claude.ai Calendar": "connected", [`claude.ai ${words}`]: "needs-auth" }).map(
        ([name, status]) => ({ name, title: name, status, origin: { source: "claudeAi" }, enabled: true, tools: [] }),
      ),
    ],
  );
  await app.button("Extensions").click();
  await app.role("tab", "MCP servers").click();
  await app.role("listitem", "company-wiki").shows("Failed");
  await app.screenshots("managed-servers");
  await app.button("Add server").click();
  await app.role("dialog").role("textbox").fill("claude mcp add mine -- false");
  await app.button("Continue").click();
  await app.button("Save and start").click();
  await app.role("listitem", "mine").shows("allows only its own");
  await app.screenshots("managed-refusal");
});
