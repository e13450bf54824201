import { expect, test } from "vitest";
import { agent, bash, call, newMachine, say, write } from "./driver";

const report = `## Receipts by month

I sorted **14 receipts** and added \`summary.csv\`. Two of them need a look:

1. The taxi receipt has no date.
2. One café bill appears twice, so see [the tax office's guide](https://example.com/guide).

| Month | Receipts | Total |
| --- | ---: | ---: |
| January | 6 | 412.50 |
| February | 8 | 655.10 |

\`\`\`python
def total(rows):
    return sum(row.amount for row in rows)  # in euros
\`\`\`

<img src="https://example.com/a.png" onerror="document.title = 'ran'"> ![chart](https://example.com/b.png)

That is everything.`;

const picture = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

test("a turn reads in plain words, with detail on request", async () => {
  const machine = await newMachine();
  const opened = machine.standInForBrowser();
  const folder = machine.folder("Tax receipts", { "budget.csv": "rent,900\nfood,120\n", "scan.png": picture });
  const app = await machine.launch(folder);
  const { conversation } = app;
  await conversation.shows("What shall we do in Tax receipts?");
  await app.screenshots("chat-empty");

  const file_path = `${folder}/budget.csv`;
  await app.send(
    "Sort these receipts by month",
    {
      thinking: "The budget comes **first**.",
      text: "I’ll look at what is there first.",
      ...call("Read", { file_path }),
    },
    call("Edit", { file_path, old_string: "food,120", new_string: "food,135" }),
    call("Read", { file_path: `${folder}/scan.png` }),
    bash(String.raw`printf '\033[32mtotals match\033[0m\n'`, "Check the totals"),
    bash("cat missing.txt", "Look for last year’s notes"),
    write(`${folder}/summary.csv`, "month,total\njan,412.50\n"),
    agent("Check for duplicates", bash("ls", "List the receipts"), say("One café bill appears twice.")),
    say(report),
  );
  await app.answered("That is everything.");

  await conversation.role("cell", "655.10").appears();
  await conversation.css("pre span[data-token]").having("def").appears();
  await conversation.shows('<img src="https://example.com/a.png"');
  expect(await conversation.css("img").count()).toBe(0);
  await conversation.shows(/\ds · about \$/);
  await app.screenshots("chat-answer");

  await conversation.role("link", "the tax office's guide").click();
  await expect.poll(opened).toEqual(["https://example.com/guide"]);
  expect(await app.evaluate(() => location.protocol)).toBe("wails:");

  await conversation.button(/^Check for duplicates/).click();
  await conversation
    .role("group", "Check for duplicates")
    .text(/^One café bill/)
    .appears();
  await conversation.button(/^Read 2 files, edited a file, ran a command, wrote a file.*1 didn’t work/).click();
  await conversation.button(/^Check the totals/).click();
  expect(await conversation.text(/^totals match$/).attribute("class")).toBe("text-hue-green");
  await conversation.button(/^Edited budget.csv/).click();
  await conversation.role("figure", "Changed lines").shows("food,135");
  await app.screenshots("chat-detail");
  await conversation.button("Read scan.png").click();
  await conversation.role("img", "scan.png").appears();
  expect(await app.accessibilityFaults()).toEqual([]);

  await app.send("Write a letter", { text: "Dear tax office, I am writing", stall: "never" });
  await conversation.shows("I am writing");
  await app.reload();
  await conversation.shows("I am writing");
  await app.button("Stop").click();
  await conversation.shows("Cut off before the end");

  await app.button("Find in this chat").click();
  await app.role("searchbox", "Find in this chat").fill("List the receipts");
  await conversation.css("[data-sought]").shows("List the receipts");
  await app.screenshots("chat-find");
  await app.press("Escape");
  await conversation.css("[data-sought]").disappears();
  expect(app.pageErrors()).toEqual([]);
});

test("whatever else the engine reports has its place", async () => {
  const machine = await newMachine({ env: { CLAUDE_CODE_MAX_RETRIES: "0", CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" } });
  const hook = { type: "command", command: "echo spelling checked" };
  machine.write(".claude/settings.json", JSON.stringify({ hooks: { Stop: [{ hooks: [hook] }] } }));
  const app = await machine.launch(machine.folder("Trip"));
  const { conversation } = app;

  await app.send(
    "Plan the trip",
    call("TaskCreate", { subject: "Book the train", description: "Outward and return" }),
    call("TaskCreate", { subject: "Find a hotel", description: "Near the station" }),
    call("TaskUpdate", { taskId: "1", status: "completed" }),
    agent("Compare hotels", agent("Read the reviews", say("The quiet one is best.")), say("Compared.")),
    bash("seq -f 'fare %g' 2500", "List every fare"),
    say("The trip is planned."),
  );
  await app.answered("The trip is planned.");
  await conversation.button("To-do list: 1 of 2 done").appears();
  await conversation.role("listitem").having("Book the train").role("img", "Done").appears();
  await conversation.button(/^Ran the automatic step/).click();
  await conversation.shows("spelling checked");

  await conversation.button(/^Compare hotels/).click();
  await conversation.button(/^Read the reviews/).click();
  await conversation
    .role("group", "Compare hotels")
    .role("group", "Read the reviews")
    .text(/^The quiet one is best/)
    .appears();
  await app.screenshots("chat-nested");

  await conversation.button("List every fare").click();
  await conversation.button("Show all").click();
  await conversation.button("Show all").disappears();
  await app.press("Control+f");
  await app.role("searchbox", "Find in this chat").fill("fare 2400");
  await conversation.css("[data-sought]").shows("fare 2400");
  await app.screenshots("chat-long-output");
  await app.button("Close find").click();

  await app.send("/compact");
  await app.answered("Summarised the conversation so far");
  await app.send("/clear");
  await app.answered("Fresh start");
  await app.send("Book it", { fail: { status: 529 } });
  await app.role("alert").button("Try again").appears();
  await app.screenshots("chat-notices");
  await machine.model.teach("Book it", say("Booked."));
  await app.role("alert").button("Try again").click();
  await app.role("alert").button("Try again").disappears();
  await app.button("Stop").disappears();
  expect(app.pageErrors()).toEqual([]);
});
