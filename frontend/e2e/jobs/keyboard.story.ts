import { join } from "node:path";
import { expect, test } from "vitest";
import { call, newMachine, type Step, say, unsandboxed, write } from "../driver";
import { countClicks } from "./kit";

test("runs three chats at once by keyboard alone, through retries and approvals", async () => {
  const machine = await newMachine();
  const { model } = machine;
  const desktop = machine.folder("Desktop");
  const app = await machine.launch(machine.folder("Club", { "members.csv": "name\nTreasurer\n" }));
  const clicks = await countClicks(app);

  const focused = () =>
    app.evaluate(() => document.activeElement?.getAttribute("aria-label") ?? document.activeElement?.textContent);
  async function subagent(task: string, ...steps: Step[]) {
    await model.teach(task, ...steps);
    return call("Agent", {
      description: task,
      prompt: task,
      subagent_type: "general-purpose",
      run_in_background: false,
    });
  }
  async function ask(request: string, ...steps: Step[]) {
    await model.teach(request, ...steps);
    await app.role("heading", "What shall we do in Club?").appears();
    await expect.poll(focused).toBe("Message");
    await app.message.type(request);
    await app.press("Enter");
    await app.conversation.shows(request);
  }
  /** Moves back to a button of the request on screen, and presses it once it takes answers. */
  async function answer(button: string) {
    for (let moves = 0; (await focused()) !== button; moves++) {
      expect(moves, `Shift+Tab to ${button}`).toBeLessThan(3);
      await app.press("Shift+Tab");
    }
    await expect.poll(() => app.button(button).attribute("aria-disabled")).toBe("false");
    if (await app.sandboxDialog.count()) {
      await app.press("Enter");
      await app.sandboxDialog.shows("Press Space to choose this");
    }
    await app.press("Space");
  }

  const halves = [
    await subagent("Check January to June", { fail: { status: 529, times: 1 }, hold: "busy", text: "It adds up." }),
    await subagent("Check July to December", {
      fail: { status: 429, times: 1 },
      hold: "busy",
      text: "One fee is missing.",
    }),
  ];
  await ask(
    "check the accounts",
    { text: "I'll check the two halves of the year side by side.", tools: halves.flatMap((half) => half.tools ?? []) },
    say("The accounts add up, apart from one membership fee that is missing in October."),
  );
  const retries = app.role("status").having("Trying again");
  await expect.poll(() => retries.count()).toBe(2);
  await app.screenshots("keyboard-retries");

  await app.press("Control+n");
  await ask(
    "write the newsletter",
    await subagent(
      "Draft the newsletter",
      write(join(desktop, "news.txt"), "The fair is on 6 June.\n"),
      say("Drafted."),
    ),
    say("The newsletter is on your desktop."),
  );
  await app.approval.shows("Create news.txt?");
  await app.press("Control+n");
  await ask(
    "copy the member list",
    { ...unsandboxed("cp members.csv ~/Desktop", "Copy the member list to your desktop"), hold: "copy" },
    say("The member list is on your desktop."),
  );

  await app.press("Control+k");
  await app.role("combobox").type("accounts");
  await app.press("Enter");
  await expect.poll(() => retries.count()).toBe(2);
  await model.release("copy");
  await expect.poll(() => app.sidebar.role("img", "Needs you").count()).toBe(2);
  await app.screenshots("keyboard-waiting");

  await app.press("Control+Shift+j");
  await app.approval.shows("Draft the newsletter");
  await app.conversation.role("group", "Draft the newsletter").shows("Helper · Waiting for your answer");
  await app.screenshots("keyboard-card");
  await answer("Allow once");
  await app.answered("The newsletter is on your desktop.");
  await expect.poll(focused).toBe("Message");

  await app.press("Control+Shift+j");
  await app.sandboxDialog.appears();
  await expect.poll(focused).toBe("Deny");
  await answer("Allow once");
  await app.answered("The member list is on your desktop.");
  await expect.poll(focused).toBe("Message");

  await model.release("busy");
  await app.sidebar.role("img", "Unread").appears();
  await app.press("Control+Shift+j");
  await app.answered("missing in October");
  await app.screenshots("keyboard-done");
  expect(["news.txt", "members.csv"].map((name) => machine.has(desktop, name))).toEqual([true, true]);
  expect(await clicks()).toBe(0);
  expect(app.pageErrors()).toEqual([]);
});
