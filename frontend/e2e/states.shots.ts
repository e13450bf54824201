import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { call, frontend, newMachine, say, TerminalSession, until } from "./driver";
import { pdf } from "./fixtures/pdf";
import { chartSales } from "./servers/charts";

const picture = readFileSync(join(frontend, "../docs/images/welcome.png"));

test("each kind of file in the Files panel, and an enlarged picture", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Sales", {
    "sales.xlsx": readFileSync(join(frontend, "e2e/fixtures/sales.xlsx")),
    "invoice.pdf": pdf,
    "poster.png": picture,
    "letter.docx": "PK\0\0",
    "setup.exe": "MZ\0\0",
    "cut-off.png": picture.subarray(0, 20),
  });
  const app = await machine.launch(folder);
  await app.resize(1440, 900);
  await app.send("Look at the poster", call("Read", { file_path: join(folder, "poster.png") }), say("It is tidy."));
  await app.answered("It is tidy.");
  await app.press("Control+j");
  await app.role("tab", "Files").click();
  const panel = app.role("tabpanel");
  for (const [name, shown] of [
    ["sales.xlsx", "Zürich"],
    ["invoice.pdf", "Invoice for March"],
    ["poster.png", "kB"],
    ["letter.docx", "No preview"],
    ["setup.exe", "No preview"],
    ["cut-off.png", "damaged"],
  ] as const) {
    await panel.button(new RegExp(`^${name}`)).click();
    await panel.shows(new RegExp(shown, "i"));
    await app.screenshots(`states-${name}`);
    await app.button("Back").click();
  }
  await app.press("Control+j");
  await app.conversation.button("Read poster.png").click();
  await app.button("Enlarge poster.png").click();
  await app.role("dialog").appears();
  await app.screenshots("states-enlarged");
});

test("a chat that is open in a terminal, and a slow checkpoint", async () => {
  const machine = await newMachine();
  const session = new TerminalSession(machine, machine.folder("Trip")).turn("Plan three days in Kyoto", "Start early.");
  const app = await machine.launch();
  await app.chat("Plan three days in Kyoto").click();
  await app.conversation.shows("Start early.");
  const running = { pid: process.pid, sessionId: session.id, entrypoint: "cli" };
  machine.write(join(machine.claudeDir, "sessions", `${process.pid}.json`), JSON.stringify(running));
  session.turn("Add a day in Nara", "The deer park is best early.");
  await app.shows("This chat is open in a terminal");
  await app.screenshots("states-terminal");

  // No real checkpoint stays half done for as long as the pictures take, so the page is handed its event.
  await app.execute(`runtime.EventsOn("events", (batch) => {
    for (const { name, data } of batch) if (name === "chat.changed") window.forked = data.state.id;
  })`);
  await app.button("Continue in a copy").click();
  await app.button("Continue in a copy").disappears();
  await app.send("Book the trains", { hold: "never" });
  await app.button("Stop").appears();
  await until("the copy's id", () => app.execute("return window.forked"));
  await app.execute(`const data = { chat: forked, doneBytes: 1.2e9, totalBytes: 3.4e9 };
    wails.EventsNotify(JSON.stringify({ name: "events", data: [[{ seq: 0, name: "undo.capturing", data }]] }))`);
  await app.role("progressbar").appears();
  await app.screenshots("states-capture");
});

test("a server's own view", async () => {
  const machine = await newMachine();
  machine.write(
    "view.html",
    `<body style="font: 14px sans-serif"><h3>Sales by month</h3><meter value="0.7"></meter> January`,
  );
  const app = await machine.launch(machine.folder("Sales"));
  await chartSales(app);
  await app.button("Show the view from charts").click();
  await app.window.css("iframe").appears();
  await app.screenshots("states-view");
});
