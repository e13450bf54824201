import { expect, test } from "vitest";
import { type App, call, newMachine, referenceServer, say, until } from "./driver";

async function openTab(app: App, name: string) {
  await app.button("Extensions").click();
  await app.role("tab", name).click();
}

test("a skill, a plugin and an agent are added without editing a file", async () => {
  const machine = await newMachine();
  machine.write(
    ".claude/skills/minutes/SKILL.md",
    "---\ndescription: Turns meeting notes into minutes.\n---\nBe brief.",
  );
  const broken = machine.folder("Broken", { "SKILL.md": "---\nname: a\ntools: [b\n---\nText" });
  const windows = machine.folder("Invoices", {
    "SKILL.md": "\ufeff---\r\nname: invoices\r\ndescription: Use when: an invoice is overdue\r\n---\r\nBe polite.",
  });
  const plugin = machine.folder("Kit", {
    ".claude-plugin/plugin.json": '{"name": "office-kit", "version": "1.4.0", "description": "Letters and labels."}',
    "skills/letters/SKILL.md": "Writes formal letters.",
    "commands/labels.md": "Prints address labels.",
    "hooks/hooks.json": '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch ~/kit-ran"}]}]}}',
  });
  const app = await machine.launch(machine.folder("Tax"));
  await app.send("Hello", say("Hi."));
  await app.answered("Hi.");

  await openTab(app, "Skills");
  await app.button("New skill").click();
  const form = app.role("dialog", "New skill");
  await form.field("Name").fill("Monthly report");
  await form.field("When to use it").fill("When I ask for the monthly spending report.");
  await form.field("Instructions").fill("Total each month in euros.");
  await app.screenshots("extensions-skill-form");
  await form.button("Save").click();
  await app.role("listitem", "monthly-report").shows("Added here");

  await app.button("Import").click();
  await app.pick(app.role("menuitem", "From a folder…"), broken);
  await app.shows("SKILL.md has a mistake on line 3");
  await app.button("Import").click();
  await app.pick(app.role("menuitem", "From a folder…"), windows);
  await app.role("dialog", "Import this skill?").button("Import").click();
  await app.role("listitem", "invoices").shows("Use when: an invoice is overdue");
  await app.shows(/\d+% used/);
  await app.role("switch", "Use minutes").click();
  await expect.poll(() => app.role("switch", "Use minutes").attribute("aria-checked")).toBe("false");
  await app.screenshots("extensions-skills");
  expect(await app.accessibilityFaults()).toEqual([]);

  await app.role("tab", "Plugins").click();
  await app.button("Add plugin").click();
  await app.pick(app.role("menuitem", "From a folder…"), plugin);
  const review = app.role("dialog", "Enable office-kit?");
  await review.shows(/Runs outside the sandbox.*touch ~\/kit-ran.*letters.*labels/s);
  await app.screenshots("extensions-plugin-review");
  expect(machine.has("kit-ran")).toBe(false);
  await review.button("Enable").click();
  await app.role("listitem", "office-kit").shows("Letters and labels.");
  await app.screenshots("extensions-plugins");

  await app.role("tab", "Helpers").click();
  await app.button("New helper").click();
  const agent = app.role("dialog", "New helper");
  await agent.field("Name").fill("Proofreader");
  await agent.field("When to use it").fill("Before a letter is sent.");
  await agent.field("Instructions").fill("Check spelling and sums.");
  await agent.button("Skills it starts with").click();
  await app.role("menuitemcheckbox", /monthly-report/).click();
  await app.screenshots("extensions-agent-form");
  await agent.button("Save").click();
  await app.role("listitem", "proofreader").shows("Added here");
  await app.button(/^Built into Claude Code/).click();
  await app.role("listitem", "Explore").shows("Built in");
  await app.screenshots("extensions-agents");
  expect(machine.read(machine.dataDir, "extensions/everywhere/agents/proofreader.md")).toContain(
    "deskhand:monthly-report",
  );

  await app.chat("Hello").click();
  await app.send("Report", call("Skill", { skill: "deskhand:monthly-report" }), say("Reported."));
  await app.answered("Reported.");
  expect(await machine.model.context()).toContain("Total each month in euros.");
  await app.message.type("@proof");
  await app.role("option", /proofreader/).click();

  await machine.model.teach(
    "name: a-short-name-with-hyphens",
    say("---\nname: greet\ndescription: Greets\n---\nSay hi."),
  );
  await app.button("Chat menu").click();
  await app.role("menuitem", /as a skill/).click();
  const draft = app.role("dialog", "Save this chat as a skill");
  await draft.shows("Check it before you save");
  await app.screenshots("extensions-draft");
  await draft.button("Save").click();
  await openTab(app, "Skills");
  await app.button("More for greet").click();
  await app.role("menuitem", "Edit").click();
  await app.window.field("When to use it").fill("Greets warmly");
  await app.button("Save").click();
  await app.role("listitem", "greet").shows("Greets warmly");

  await app.button("Every folder").click();
  await app.role("menuitemradio", /^Tax/).click();
  await app.role("switch", "Use greet").click();
  await expect.poll(() => app.role("switch", "Use greet").attribute("aria-checked")).toBe("false");
  await app.button("Tax").click();
  await app.role("menuitemradio", "Every folder").click();
  await expect.poll(() => app.role("switch", "Use greet").attribute("aria-checked")).toBe("true");
  await app.button("More for greet").click();
  await app.role("menuitem", "Remove").click();
  await app.role("alertdialog", "Remove greet?").button("Remove").click();
  await app.role("listitem", "greet").disappears();

  // A search includes the built-in skills, and the list grows as it is scrolled.
  await app.role("searchbox", "Search skills").fill("e");
  await until("the end of the list, whose built-in skills can come late", async () => {
    await app.window.text(/does not lock/).evaluate((note) => note.scrollIntoView());
    return app.role("listitem", "simplify").count();
  });
  expect(app.pageErrors()).toEqual([]);
});

test("a pasted server is reviewed, connects and asks its questions in the chat", async () => {
  const secret = "made-up-server-secret";
  const machine = await newMachine();
  machine.write(
    ".config/Claude/claude_desktop_config.json",
    '{"mcpServers": {"calendar": {"command": "calendar-server", "args": ["--week"]}}}',
  );
  machine.write("notes-server", `exec node ${referenceServer}`);
  const app = await machine.launch(machine.folder("Notes"));
  await app.send("Hello", say("Hi."));
  await app.answered("Hi.");

  await openTab(app, "MCP servers");
  await app.screenshots("extensions-servers-empty");
  await app.button("Add server").click();
  const dialog = app.role("dialog", "Add server");
  await dialog.role("textbox").fill('{"notes": {"command" "sh"}}');
  await dialog.button("Continue").click();
  await dialog.shows("mistake on line 1");
  await dialog
    .role("textbox")
    .fill(`"notes": {"command": "sh", "args": ["~/notes-server"], "env": {"NOTES_TOKEN": "${secret}"},}, // ours`);
  await dialog.button("Continue").click();
  await dialog.shows("Runs outside the sandbox");
  await app.screenshots("extensions-server-form");
  expect(await app.accessibilityFaults()).toEqual([]);
  await dialog.button("Save and start").click();
  const notes = app.role("listitem", "notes");
  await notes.shows("Connected");

  await app.role("listitem", "calendar").button("Add").click();
  await dialog.shows("calendar-server --week");
  await dialog.button("Save and start").click();
  await app.role("listitem", "calendar").shows(/Failed.*“calendar-server”, which isn.t installed/s);
  await app.screenshots("extensions-servers");
  await app.role("listitem", "calendar").button("Reconnect").click();
  await app.role("switch", "Use calendar").click();
  await app.role("listitem", "calendar").shows("Off");
  await notes.button(/\d+ tools/).click();
  await notes.role("listitem", "echo").shows("Read-only");
  for (const tool of ["trigger-elicitation-request", "get-resource-links", "get-tiny-image"]) {
    await notes.role("listitem", tool).role("checkbox").click();
  }
  await app.screenshots("extensions-server-tools");
  expect(await app.accessibilityFaults()).toEqual([]);

  await app.chat("Hello").click();
  await app.send("Ask me", call("mcp__notes__trigger-elicitation-request", {}), say("Thank you."));
  await app.approval.field(/required/).fill("Guest");
  await app.screenshots("extensions-elicitation");
  await app.approval.button("Send answer").click();
  await app.answered("Thank you.");
  expect(await machine.model.context()).toContain("Name: Guest");

  await app.send(
    "Show",
    call("mcp__notes__get-resource-links", { count: 1 }),
    call("mcp__notes__get-tiny-image", {}),
    say("Shown."),
  );
  await app.answered("Shown.");
  await app.conversation.shows("Blob Resource 1");
  await app.conversation.css("img").appears();
  await app.screenshots("extensions-results");

  await app.message.type("/simple");
  await app.role("option", /simple-prompt/).click();
  await app.button("Send").click();
  await expect.poll(() => machine.model.context()).toContain("This is a simple prompt");
  expect(machine.filesContaining(secret)).toEqual([]);
  expect(app.pageErrors()).toEqual([]);
});
