import { expect, test } from "vitest";
import { type App, type Machine, newMachine, say } from "./driver";

/** Pastes files from the machine, as a file manager's Copy would offer them. */
async function paste(app: App, files: Record<string, string>) {
  await app.message.evaluate((box, contents) => {
    const clipboardData = new DataTransfer();
    for (const [name, text] of Object.entries(contents)) clipboardData.items.add(new File([text], name));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, files);
}

async function lastRequest(machine: Machine) {
  return JSON.parse((await machine.model.requests("main")).at(-1)?.body ?? "{}");
}

test("suggests, completes and sends what the user means", async () => {
  const machine = await newMachine();
  const { model } = machine;
  const folder = machine.folder("Tax", {
    "spending.csv": "month,total",
    "2026/old notes.txt": "Keep the blue receipt",
  });
  const app = await machine.launch(folder);
  const suggestions = app.role("group", "Suggestions");

  await suggestions.button("Chart the numbers in spending.csv").appears();
  await app.screenshots("composer-new");
  await suggestions.button("Chart the numbers in spending.csv").click();
  expect(await app.message.read()).toBe("Chart the numbers in spending.csv");

  // WebKit has already ended a composition when it sends the Enter that confirms it.
  await app.message.fill("整理发票");
  await app.message.evaluate((box) => {
    for (const how of [{ keyCode: 229 }, { isComposing: true }]) {
      box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true, ...how }));
    }
  });
  await app.press("Shift+Enter");
  await app.message.type("using @old");
  await app.role("option", /old notes/).appears();
  await app.screenshots("composer-mention");
  expect(await app.accessibilityFaults()).toEqual([]);
  await app.press("Enter");
  expect(await app.message.read()).toBe('整理发票\nusing @"2026/old notes.txt" ');
  expect(await model.requests("main")).toEqual([]);

  await model.teach("整理发票", { thinking: "By month.", text: "Sorted.", suggestion: "make a chart" });
  await app.press("Enter");
  await app.answered("Sorted.");
  expect(await model.context()).toContain("Keep the blue receipt");

  await suggestions.button("make a chart").appears();
  await app.screenshots("composer-suggestion");
  await app.press("Tab");
  expect(await app.message.read()).toBe("make a chart");
  expect(await model.requests("main")).toHaveLength(1);

  await app.button(/^Model /).click();
  await app
    .role("radio", /^Sonnet/)
    .at(0)
    .click();
  await app.button(/^Effort /).click();
  await app.role("menuitemradio", "Low").click();
  await app.button(/^Effort /).shows("Low");
  await app.screenshots("composer-model");
  await app
    .role("radio", /^Sonnet/)
    .at(0)
    .click();
  await app.press("Escape");
  const added = machine.folder("Bank", { "statement.txt": "12" });
  await app.button("Add files or folders").click();
  await app.pick(app.role("menuitem", /^Add a folder/), added);
  await app.role("list", "Added folders").shows("Bank");

  // The meter shows the context as it is now, not the sum over the turns.
  for (let turn = 1; turn <= 10; turn++) {
    await app.send(`Turn ${turn}`, { text: `Answer ${turn}.`, usage: { input_tokens: 20_000, output_tokens: 1 } });
    await app.answered(`Answer ${turn}.`);
  }
  expect(await lastRequest(machine)).toMatchObject({
    model: expect.stringContaining("sonnet"),
    output_config: { effort: "low" },
  });
  expect(JSON.stringify(await lastRequest(machine))).toContain(added);
  await app.button(/^Chat .* full/).click();
  await app.role("dialog", "Room in this chat").shows("About 15,000 of");
  await app.screenshots("composer-context");
  await app.button("Summarise now").click();
  await expect.poll(() => model.requests("compact")).toHaveLength(1);
  await app.button("Stop").disappears();

  await app.message.type("/rese");
  await app.role("option", /^\/clear/).appears();
  await app.screenshots("composer-commands");
  await app.press("Tab");
  expect(await app.message.read()).toBe("/clear ");
  expect(app.pageErrors()).toEqual([]);
});

test("keeps a draft with big and bad media across a restart, and sends only what the API accepts", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Trip");
  const photo = machine.path("panorama.jpg");
  await machine.run("convert", "-size", "9000x1200", "gradient:teal-gold", photo);
  const app = await machine.launch(folder);
  const attachments = app.role("list", "Attachments").role("listitem");

  await app.button("Add files or folders").click();
  await app.pick(app.role("menuitem", /^Attach files/), photo);
  await attachments.having("panorama.jpg").css("img").appears();
  await paste(app, {
    "empty.txt": "",
    "phone.heic": "\0\0\0\x18ftypheic\0\0\0\0mif1heic",
    "ticket.png": "%PDF-1.7\n%%EOF\n",
    "wrong.txt": "Not this one",
  });
  await app.role("alert").shows("empty.txt is empty");
  await app.message.evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(50e6 + 1)], "film.mov"));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await app.role("alert").shows("film.mov is too large to paste");
  await attachments.having("phone.heic").shows("sent as a file");
  await app.button("Remove wrong.txt").click();
  await app.message.type("What are these?");
  await app.screenshots("composer-attachments");
  expect(await app.accessibilityFaults()).toEqual([]);
  await expect.poll(() => machine.read(machine.dataDir, "settings/drafts.json")).toContain("What are these?");

  await app.restart(folder);
  await expect.poll(() => app.message.read()).toBe("What are these?");
  expect(await attachments.count()).toBe(3);
  await machine.model.teach("What are these?", say("A trip."));
  await app.button("Send").click();
  await app.answered("A trip.");
  const blocks: { type: string; source: { data: string } }[] = (await lastRequest(machine)).messages[0].content;
  const inline = blocks.filter(({ type }) => type !== "text");
  expect(inline).toMatchObject([{ type: "image", source: { media_type: "image/jpeg" } }]);
  machine.write("sent.jpg", Buffer.from(inline[0]?.source.data ?? "", "base64"));
  expect(await machine.run("identify", "-format", "%w", "sent.jpg")).toBe("2000");
  expect(await machine.model.context()).toMatch(/phone\.heic.*ticket\.png/);
  expect(await app.conversation.read()).not.toContain("attached-file");
  await app.screenshots("composer-sent");

  await app.message.type("And tomorrow?");
  await app.button("New chat").click();
  await expect.poll(() => app.message.read()).toBe("");
  await app.restart();
  await app.chat("What are these?").click();
  await expect.poll(() => app.message.read()).toBe("And tomorrow?");
  expect(app.pageErrors()).toEqual([]);
});

test("applies advanced settings only once they are accepted", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Tax", { "spending.csv": "month,total" });
  const app = await machine.launch(folder);
  await app.role("group", "Suggestions").appears();
  await app.button("Settings").click();
  await app.role("tab", "Advanced").click();
  await app.role("switch", "Suggest what to ask").click();
  await app.role("textbox", "Standing instructions").fill("Write dates as day, month, year.");
  await app.role("textbox", "Extra arguments").fill("--dangerously-skip-permissions");
  await app.press("Enter");
  await app.role("alert").shows("--dangerously-skip-permissions");
  await app.screenshots("advanced");
  expect(await app.accessibilityFaults()).toEqual([]);
  await app.role("textbox", "Extra arguments").fill("");
  await app.role("spinbutton", "Steps per message").fill("1");
  await app.role("alert").disappears();

  await app.role("tab", "General").click();
  await expect.poll(() => machine.read(machine.dataDir, "settings/chat.json")).toContain('"maxTurns": 1');

  await app.restart(folder);
  await app.button(/^Model /).click();
  await app.role("radio", /^Fable/).click();
  await app.role("switch", "Fast mode").click();
  await app.role("switch", "Show a summary of the thinking").click();
  await app.press("Escape");
  await app.send("When is it due?", { thinking: "In April.", text: "30 April." });
  await app.answered("30 April.");
  expect(JSON.stringify(await lastRequest(machine))).toContain("Write dates as day, month, year.");
  const { speed, thinking } = await lastRequest(machine);
  expect(speed).toBe("fast");
  expect(thinking.display).not.toBe("summarized");
  expect(await app.role("group", "Suggestions").count()).toBe(0);
  expect(await machine.model.requests("suggestion")).toEqual([]);
});
