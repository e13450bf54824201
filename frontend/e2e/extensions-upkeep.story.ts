import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { type App, call, type Machine, newMachine, referenceServer, say, until } from "./driver";
import { freePort } from "./driver/process";

/** Keeps the reference server, which names no host, off the network. */
const loopbackOnly = `data:text/javascript,import net from "node:net";
const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (port, done) { return listen.call(this, Number(port), "127.0.0.1", done) }`;

/** Runs the reference server over HTTP or SSE, and returns its origin. */
async function serveEverything(machine: Machine, transport: string) {
  const port = await freePort();
  const server = machine.start("env", `PORT=${port}`, "node", "--import", loopbackOnly, referenceServer, transport);
  await until("the server to listen", () => server.output.includes(`port ${port}`));
  return `http://127.0.0.1:${port}`;
}

/** Runs an MCP server with one tool, which is also the OAuth server that lets people in. Returns its origin. */
async function serveProtected() {
  const token = "made-up-token";
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const documents: Record<string, object> = {
    "/.well-known/oauth-protected-resource": { resource: `${origin}/mcp`, authorization_servers: [origin] },
    "/.well-known/oauth-authorization-server": {
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      response_types_supported: ["code"],
      code_challenge_methods_supported: ["S256"],
    },
    "/register": { client_id: "story", redirect_uris: [] },
    "/token": { access_token: token, token_type: "Bearer", expires_in: 3600 },
  };
  const results: Record<string, object> = {
    initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "m", version: "1" } },
    "tools/list": { tools: [{ name: "greet", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: "Welcome back" }] },
  };
  server.on("request", async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", origin);
    const answer = (body: object) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(body));
    if (documents[pathname]) return answer(documents[pathname]);
    if (pathname === "/authorize") {
      const back = new URLSearchParams({ code: "granted", state: searchParams.get("state") ?? "" });
      return response.writeHead(302, { Location: `${searchParams.get("redirect_uri")}?${back}` }).end();
    }
    if (pathname !== "/mcp") return response.writeHead(404).end();
    if (request.headers.authorization !== `Bearer ${token}`) {
      const challenge = `Bearer resource_metadata="${origin}/.well-known/oauth-protected-resource"`;
      return response.writeHead(401, { "WWW-Authenticate": challenge }).end();
    }
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method } = JSON.parse(await text(request));
    if (id === undefined) return response.writeHead(202).end();
    const result = results[method];
    answer({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "No such method" } }) });
  });
  return origin;
}

/** Zips `files` under the folder `prefix`, and returns the archive's path. */
async function zip(machine: Machine, name: string, prefix: string, files: Record<string, string>) {
  const git = (...args: string[]) => machine.run("git", "-C", machine.folder(name, files), ...args);
  const archive = machine.path(`${name}.zip`);
  await git("init");
  await git("add", ".");
  await git("archive", `--prefix=${prefix}/`, "-o", archive, await git("write-tree"));
  return archive;
}

async function openTab(app: App, name: string) {
  await app.button("Extensions").click();
  await app.role("tab", name).click();
}

async function remove(app: App, name: string) {
  await app.button(`More for ${name}`).click();
  await app.role("menuitem", "Remove").click();
  await app.role("alertdialog", `Remove ${name}?`).button("Remove").click();
  await app.role("listitem", name).disappears();
}

test("web servers are added by their addresses, signed in to and used by a running chat", async () => {
  const machine = await newMachine();
  const allOpened = machine.standInForBrowser({ stays: true });
  const lastOpened = () => allOpened().at(-1) ?? "";
  const opened = (start: string) =>
    until(`the browser to open ${start}`, () => lastOpened().startsWith(start) && lastOpened());
  const [web, events, mail] = await Promise.all([
    serveEverything(machine, "streamableHttp"),
    serveEverything(machine, "sse"),
    serveProtected(),
  ]);
  const app = await machine.launch(machine.folder("Notes"));
  await app.send("Hello", say("Hi."));
  await app.answered("Hi.");

  await openTab(app, "MCP servers");
  for (const [name, address, kind, status] of [
    ["web", `${web}/mcp`, "Web (HTTP)", "Connected"],
    ["events", `${events}/sse`, "Web (SSE)", "Connected"],
    ["mail", `${mail}/mcp`, "Web (HTTP)", "Needs sign-in"],
  ] as const) {
    await app.button("Add server").click();
    const dialog = app.role("dialog", "Add server");
    await dialog.role("textbox").fill(` ${address}\n`);
    await dialog.button("Continue").click();
    await dialog.css("[aria-checked=true], label:has(:checked)").shows(kind);
    await dialog.field("Name").fill(name);
    await dialog.button("Save and connect").click();
    await app.role("listitem", name).shows(status);
  }
  await app.role("listitem", "mail").button("Sign in").click();
  await app.shows("opened in your browser");
  await app.screenshots("extensions-sign-in");
  await fetch(await opened(`${mail}/authorize`));
  await app.role("listitem", "mail").shows("Connected");

  await app.chat("Hello").click();
  const page = `${mail}/confirm?steps[]=2`;
  await app.send(
    "Use them",
    call("mcp__mail__greet", {}),
    call("mcp__events__get-sum", { a: 20, b: 22 }),
    call("mcp__web__trigger-url-elicitation", { url: page }),
    say("Used."),
  );
  for (const tool of [/greet/i, /get.sum/i, /url.elicitation/i]) {
    await app.approval.having(tool).button("Allow once").click();
  }
  await app.approval.button("Open in browser").appears();
  await app.approval.shows(page);
  await app.screenshots("extensions-link-elicitation");
  expect(lastOpened()).not.toContain("confirm");
  await app.approval.button("Open in browser").click();
  await opened(`${mail}/confirm?steps%5B%5D=2`);
  await app.answered("Used.");
  expect(await machine.model.context()).toMatch(/Welcome back.*is 42.*accept/);

  await app.message.type("/args");
  await app.role("option", /events.*args-prompt/).appears();
  await app.screenshots("extensions-prompts");
  await app.role("option", /events.*args-prompt/).click();
  await app.message.type("Lisbon");
  expect(await app.message.read()).toBe("/events›args-prompt Lisbon");
  await app.button("Send").click();
  await until("the server's prompt", async () => (await machine.model.context()).includes("weather in Lisbon"));
  await app.answered("/events›args-prompt Lisbon");
  expect(app.pageErrors()).toEqual([]);
});

test("zips are imported, cut descriptions are marked, and plugins and agents are changed and removed", async () => {
  const machine = await newMachine();
  const skill = (description: string) => `---\ndescription: ${description}\n---\nBe brief.`;
  const invoices = { "SKILL.md": skill("Chases invoices.") };
  const good = await zip(machine, "Invoices", "invoices", invoices);
  const climbing = await zip(machine, "Climbing", "../climbed", invoices);
  const kit = await zip(machine, "Kit", "kit", {
    ".claude-plugin/plugin.json": '{"name": "office-kit"}',
    "skills/letters/SKILL.md": skill("Writes formal letters."),
  });
  machine.write(".claude/settings.json", '{"skillListingBudgetFraction": 0.004, "skillListingMaxDescChars": 400}');
  machine.write(".claude/skills/a-long/SKILL.md", skill("long ".repeat(100)));
  for (let i = 10; i < 50; i++) machine.write(`.claude/skills/job-${i}/SKILL.md`, skill("word ".repeat(60)));
  const app = await machine.launch(machine.folder("Tax"));
  await app.send("Hello", say("Hi."));
  await app.answered("Hi.");

  await openTab(app, "Skills");
  await app.role("listitem", "a-long").shows("Description shortened");
  await app.role("checkbox", /descriptions are cut/).click();
  await app.shows("Claude sees only its name");
  await app.button("Import").click();
  await app.pick(app.role("menuitem", /From a zip/), climbing);
  await app.shows(/Nothing was added, because .*climbed.* leads outside its folder/);
  await app.screenshots("extensions-cut");
  await app.button("Import").click();
  await app.pick(app.role("menuitem", /From a zip/), good);
  await app.role("dialog", "Import this skill?").button("Import").click();
  await app.role("checkbox", /descriptions are cut/).click();
  await app.role("listitem", "invoices").shows("Chases invoices.");

  await app.role("tab", "Plugins").click();
  await app.button("Add plugin").click();
  await app.pick(app.role("menuitem", "From a zip…"), kit);
  await app.role("dialog", "Enable office-kit?").button("Enable").click();
  const kitSwitch = app.role("switch", "Use office-kit");
  await kitSwitch.click();
  await until("the plugin to be off", async () => (await kitSwitch.attribute("aria-checked")) === "false");

  await app.role("tab", "Helpers").click();
  await app.button("New helper").click();
  await app.window.field("Name").fill("Proofreader");
  await app.window.field("When to use it").fill("Before a letter is sent.");
  await app.window.field("Instructions").fill("Check spelling.");
  await app.button("Save").click();
  await app.button("More for proofreader").click();
  await app.role("menuitem", "Edit").click();
  const form = app.role("dialog", "Edit helper");
  expect(await form.field("Instructions").read()).toContain("Check spelling.");
  await form.field("Name").fill("Checker");
  await form.field("When to use it").fill("Before a bill is paid.");
  await form.button("Save").click();
  await app.role("listitem", "checker").shows("Before a bill is paid.");
  await app.role("listitem", "proofreader").disappears();

  await app.chat("Hello").click();
  await app.send(
    "Try them",
    call("Skill", { skill: "office-kit:letters" }),
    call("Skill", { skill: "deskhand:invoices" }),
    say("Tried."),
  );
  await app.answered("Tried.");
  const context = await machine.model.context();
  expect(context).toMatch(/Unknown skill: office-kit:letters.*Launching skill: deskhand:invoices/);
  expect(context).toContain("Before a bill is paid.");

  await openTab(app, "Helpers");
  await remove(app, "checker");
  await app.role("tab", "Plugins").click();
  await remove(app, "office-kit");
  await app.shows("No plugins yet");
  expect(machine.has(machine.dataDir, "extensions/everywhere/agents/checker.md")).toBe(false);
  expect(machine.filesContaining("Writes formal letters.").filter((path) => path.startsWith(machine.dataDir))).toEqual(
    [],
  );
  expect(app.pageErrors()).toEqual([]);
});
