import { expect, test } from "vitest";
import { type App, agent, bash, call, newMachine, say } from "./driver";

const waiting = (app: App) => app.role("list", "Waiting messages").role("listitem");

async function sendBy(app: App, way: RegExp, text: string) {
  await app.message.fill(text);
  await app.button("More ways to send").click();
  await app.role("menuitem", way).click();
}

test("steers a running turn in every way", async () => {
  const machine = await newMachine();
  const { model } = machine;
  const app = await machine.launch(machine.folder("Tax"));

  // One message joins the turn, one waits for its end, one is edited and one withdrawn.
  await app.send(
    "Sort the receipts",
    { ...bash("ls"), text: "Looking.", stall: "sorting" },
    { hold: "sorted", text: "Sorted." },
  );
  await app.conversation.shows("Looking.");
  await app.send("Skip the blurry ones");
  await model.teach("Then make a chart", say("Charted."));
  await sendBy(app, /^Send when finished/, "Then make a chart");
  await app.message.fill("Email my accountant");
  await app.press("Alt+Enter");
  await sendBy(app, /^Send when finished/, "Print evrything");
  await waiting(app).having("Print evrything").button("Edit").click();
  await expect.poll(() => app.message.read()).toBe("Print evrything");
  await app.screenshots("steering");
  expect(await app.accessibilityFaults()).toEqual([]);
  await waiting(app).having("Email my accountant").button("Withdraw").click();
  await waiting(app).having("Email my accountant").disappears();
  await model.release("sorting");
  await expect.poll(() => model.context()).toContain("Skip the blurry ones");
  expect(await model.context()).not.toContain("Then make a chart");
  await model.release("sorted");
  await app.answered("Charted.");
  expect(await model.context()).not.toMatch(/accountant|evrything/);

  await app.send("Write a long report", { text: "Chapter one.", stall: "never" });
  await app.conversation.shows("Chapter one.");
  await model.teach("Just one line", say("All is well."));
  await sendBy(app, /^Interrupt and send/, "Just one line");
  await app.answered("All is well.");

  // A note starts no turn, and goes along with the next message.
  const asked = (await model.requests("main")).length;
  await sendBy(app, /^Add a note/, "The year ends in April");
  await app.conversation.shows("The year ends in April");
  await app.send("Add it up", { text: "Adding.", stall: "never" });
  await app.conversation.shows("Adding.");
  expect(await model.requests("main")).toHaveLength(asked + 1);
  expect(await model.context()).toContain("The year ends in April");

  await app.send("Round the total");
  await sendBy(app, /^Send when finished/, "And save it");
  await waiting(app).having("And save it").appears();
  await app.message.fill("half a thought");
  await app.button("Stop").click();
  await expect.poll(() => app.message.read()).toBe("Round the total\n\nAnd save it\n\nhalf a thought");
  await app.button("Stop").disappears();
  expect(await model.requests("main")).toHaveLength(asked + 1);
  expect(app.pageErrors()).toEqual([]);
});

test("moves a command to the background, reads its output and stops it", async () => {
  const machine = await newMachine();
  const app = await machine.launch(machine.folder("Site"));
  const serving = () => app.children().some(({ command }) => command.startsWith("sleep"));

  const server = call("Bash", {
    command: "echo serving the site; sleep 600",
    description: "Preview the site",
    timeout: 600_000,
  });
  await app.send("Show me the site", server, say("It is up."));
  await app.button("1 task running").click();
  const task = app.role("listitem").having("Preview the site").having("Command");
  await task.button("Move to background").click();
  await app.answered("It is up.");
  await task.shows("In background");
  await task.button("Output").click();
  await task.shows("serving the site");
  await app.screenshots("tasks");
  expect(await app.accessibilityFaults()).toEqual([]);
  expect(serving()).toBe(true);

  await task.button("Stop task").click();
  await task.shows("Stopped");
  await app.button("1 task running").disappears();
  await expect.poll(serving).toBe(false);

  await app.button("Stop").disappears();
  const checks = ["links", "spelling"].flatMap(
    (what) => agent(`Check ${what}`, { hold: what, text: "Fine." }).tools ?? [],
  );
  await app.send("Check it", { tools: checks }, say("Both are under way."));
  await app.button("Move all to background").click();
  await app.conversation.shows("Both are under way.");
  await machine.model.release("links");
  await app.role("region", "Ended").role("listitem").having("Check links").shows("Done");
  await app.role("region", "Running").role("listitem").having("Check spelling").shows("In background");
  await app.screenshots("tasks-agents");
  expect(app.pageErrors()).toEqual([]);
});

test("keeps waiting messages when the engine dies, and sends them again", async () => {
  const machine = await newMachine();
  const app = await machine.launch(machine.folder("Tax"));
  await app.send("Sort the receipts", { text: "Looking.", stall: "never" });
  await app.conversation.shows("Looking.");
  await machine.model.teach("Then make a chart", say("Charted."));
  await sendBy(app, /^Send when finished/, "Then make a chart");
  await waiting(app).shows("When finished");

  for (const { pid, command } of app.children()) {
    if (command.includes("stream-json")) process.kill(pid, "SIGKILL");
  }
  await waiting(app).having("Then make a chart").shows("Not sent");
  await app.screenshots("unsent");
  await app.button("Try again").click();
  await app.answered("Charted.");
  await waiting(app).disappears();
});
