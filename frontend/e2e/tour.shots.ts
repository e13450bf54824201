import { test } from "vitest";
import { agent, bash, newMachine, say, type Text, unsandboxed, write } from "./driver";

const words = "Quarterly receipts and expense claims for the northern office, final version";
const unbroken = "Scan_2026-03-14_Northern_Office_Expense_Claim_Reimbursement_Final_v12_signed_copy";

test("screens with no data, then with long names", async () => {
  const machine = await newMachine();
  const app = await machine.launch();
  await app.resize(1440, 900);
  await app.button("Choose a folder").appears();
  await app.screenshots("tour-start");
  await app.button("Usage").click();
  await app.role("heading", "Usage").appears();
  await app.screenshots("tour-no-usage");
  await app.role("searchbox", "Search chats").fill("nothing");
  await app.button("Settings").click();
  await app.role("tab", "General").appears();
  await app.screenshots("tour-no-results");

  const folder = machine.folder(words, { [`${unbroken}.csv`]: "a,b\n", [`${words}.txt`]: "Old" });
  await app.restart(folder);
  await app.resize(1440, 900);
  await app.message.appears();
  await app.screenshots("tour-new-chat");
  const peek = async (name: string, button: Text) => {
    await app.button(button).click();
    await app.window.css("[role=menu], [role=dialog]").appears();
    await app.screenshots(`tour-${name}`);
    await app.press("Escape");
  };
  await peek("modes", /^Mode /);
  await peek("models", /^Model /);
  await peek("add", "Add files or folders");
  await app.press("Control+j");
  for (const tab of ["Changes", "Activity", "Tasks"]) {
    await app.role("tab", tab).click();
    await app.role("tabpanel").shows("No ");
    await app.screenshots(`tour-no-${tab.toLowerCase()}`);
  }
  await app.role("tab", "Files").click();
  await app.role("tabpanel").shows("Scan_");
  await app.screenshots("tour-files");
  await app.press("Control+j");

  const long = `${words}: ${unbroken}`;
  const move = `mkdir '${words}' && mv ${unbroken}.csv '${words}' && echo New > '${words}.txt'`;
  await app.send(
    long,
    bash(move, long),
    agent(long, say("Checked.")),
    unsandboxed(`rm -r ~/Desktop/${unbroken} && cp '${words}.txt' ~/Documents/`, long),
    write(machine.path(`Letters/${unbroken}.txt`), long.repeat(3)),
    { text: `Done: \`${words}.txt\` and https://example.com/${unbroken}/${unbroken}`, suggestion: "Make a chart" },
  );
  await app.sandboxDialog.appears();
  await app.screenshots("tour-sandbox-dialog");
  await app.sandboxDialog.button("Deny").click();
  await app.approval.appears();
  await app.screenshots("tour-approval");
  await app.approval.button("Deny").click();
  await app.answered("Done:");
  await app.screenshots("tour-chat");
  await peek("outline", "Outline");
  await peek("menu", "Chat menu");
  await app.button("Find in this chat").click();
  await app.role("searchbox", "Find in this chat").fill("zebra");
  await app.shows("No matches");
  await app.screenshots("tour-no-matches");
  await app.press("Escape");
  await app.conversation.role("article").hover();
  await app.button("Fork from here").hover();
  await app.shows("Go on in a copy");
  await app.screenshots("tour-copy-hint");
  await app.conversation.button("Review").click();
  await app.role("tabpanel").shows("Edited");
  await app.screenshots("tour-changes");
  await app.conversation.button("Undo").click();
  await app.role("dialog", "Rewind").shows("What will happen");
  await app.screenshots("tour-rewind");
  await app.press("Escape");
  await app.press("Control+j");

  await app.send("Go on", { hold: "never" });
  await app.message.fill(long);
  await peek("ways-to-send", "More ways to send");
});
