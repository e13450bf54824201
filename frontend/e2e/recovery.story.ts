import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, call, newMachine, pinnedEngine, say, write } from "./driver";

test("exports a chat from the terminal, and rewinds it from the engine's own backups", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Site", { "page.txt": "old\n" });
  const [page, session] = [join(folder, "page.txt"), randomUUID()];
  await machine.model.teach(
    "Update the page",
    call("Read", { file_path: page }),
    write(page, "new\n"),
    say("Updated."),
  );
  const terminal = `cd "$1" && CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING=true \
    "$0" -p "Update the page" --session-id ${session} --permission-mode acceptEdits < /dev/null`;
  await machine.run("sh", "-c", terminal, pinnedEngine, folder);
  const transcript = machine.read(machine.claudeDir, "projects", folder.replace(/\W/g, "-"), `${session}.jsonl`);
  expect(machine.read(page)).toBe("new\n");

  const app = await machine.launch();
  await app.chat("Update the page").click();
  await app.conversation.shows("Updated.");
  await app.button("Chat menu").click();
  await app.pick(app.role("menuitem", "Export original transcript…"), machine.path("export.jsonl"));
  await app.shows("Saved export.jsonl");
  expect(machine.read("export.jsonl").slice(0, transcript.length)).toBe(transcript);

  await app.conversation.role("article").at(0).hover();
  await app.button("Rewind to here").click();
  const dialog = app.role("dialog", "Rewind");
  await dialog.shows(/They leave out what commands and helpers changed.*1 file goes back.*page\.txt/s);
  await app.screenshots("recovery-terminal");
  await dialog.button("Rewind").click();
  await dialog.disappears();
  await app.conversation.text("Updated.").disappears();
  expect(machine.read(page)).toBe("old\n");
  await app.button("Undo rewind").click();
  await app.conversation.shows("Updated.");
  expect(machine.read(page)).toBe("new\n");
  expect(app.pageErrors()).toEqual([]);
});

test("allows a blocked write, opens files, hands back attachments, and says what is unsure or gone", async () => {
  const machine = await newMachine();
  const opened = machine.standInForBrowser();
  const desktop = machine.folder("Desktop");
  const folder = machine.folder("Garden", { "plan.txt": "Roses", "weeds.txt": "Nettles" });
  machine.write("seeds.txt", "Quince");
  await machine.run("convert", "-size", "64x64", "gradient:teal-gold", "bed.png");
  const app = await machine.launch(folder);
  const dialog = app.role("dialog", "Rewind");

  const copy = bash("cp plan.txt ~/Desktop/plan.txt");
  await app.send("Weed, and copy the plan", bash("rm weeds.txt"), copy, say("I could not copy `plan.txt`."));
  await app.answered("I could not copy");
  await app.conversation.shows("The sandbox blocked a change in Desktop.");
  await app.screenshots("recovery-blocked");
  expect(machine.has(desktop, "plan.txt")).toBe(false);
  await app.button("Allow changes there").click();
  await app.conversation.shows("It is allowed now");
  await app.send("Try again", copy, bash("echo Copied > log.txt"), say("Copied."));
  await app.answered("Copied.");
  expect(machine.read(desktop, "plan.txt")).toBe("Roses");

  await app.conversation.role("link", "plan.txt").click();
  await app.button("Open in its own program").click();
  await expect.poll(() => opened().at(-1)).toBe(`file://${folder}/plan.txt`);
  await app.button("Show in its folder").click();
  await expect.poll(() => opened().at(-1)).toBe(`file://${folder}`);

  const attachments = app.role("list", "Attachments").role("listitem");
  for (const name of ["seeds.txt", "bed.png"]) {
    await app.button("Add files or folders").click();
    await app.pick(app.role("menuitem", /^Attach files/), machine.path(name));
    await attachments.having(name).appears();
  }
  await app.send("Watch the beds", call("Bash", { command: "sleep 600", run_in_background: true }), say("Watching."));
  await app.answered("Watching.");
  machine.write(join(folder, "whose.txt"), "Written while a command ran in the background");
  const watch = await app.scrollBackTo("Watch the beds");
  await watch.hover();
  await watch.button("Rewind to here").click();
  await dialog.button(/1 change that may not be Claude’s/).click();
  await dialog.role("checkbox", /whose\.txt/).click();
  await dialog.shows("1 change that you ticked is undone");
  await app.screenshots("recovery-unsure");
  await dialog.button("Rewind").click();
  await dialog.disappears();
  expect(machine.has(folder, "whose.txt")).toBe(false);
  await app.message.fill("");
  await app.button("Undo rewind").click();
  await (await app.scrollBackTo("Watch the beds")).hover();
  await watch.button("Rewind to here").click();
  await dialog.button("Rewind").click();
  await dialog.disappears();
  expect(await attachments.count()).toBe(2);
  expect(await app.message.read()).toBe("Watch the beds");
  await attachments.having("seeds.txt").appears();
  await attachments.having("bed.png").css("img").appears();
  await app.screenshots("recovery-attachments");
  await app.send("Plant these", bash("echo Planted >> log.txt"), say("Planted."));
  await app.answered("Planted.");
  expect(await machine.model.context()).toMatch(/seeds\.txt/);
  expect(await machine.model.context()).toMatch(/image\/png/);

  await app.button("Settings").click();
  await app.role("tab", "Undo").click();
  await app.button(/^Keep at most/).click();
  await app.role("menuitemradio", "1 GB").click();
  await app.shows("of 1 GB used");
  // Filling the smallest budget on offer would take a gigabyte.
  await app.execute(`return go.main.Bridge.Call("Undo.SetBudget", "[1]")`);
  await app.chat("Weed").click();
  const first = await app.scrollBackTo("Weed, and copy the plan");
  await app.conversation.shows("Too old to undo");
  await app.screenshots("recovery-gone");
  await first.hover();
  await first.button("Rewind to here").click();
  await dialog.shows("were removed to save space, so only the conversation can go back");
  await app.screenshots("recovery-gone-dialog");
  expect(app.pageErrors()).toEqual([]);
});
