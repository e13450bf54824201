import { expect, test } from "vitest";
import { agent, newMachine, type Step, say } from "./driver";

const together = (...steps: Step[]): Step => ({ tools: steps.flatMap((step) => step.tools ?? []) });

test("an overloaded service shows one countdown for each retry, and a failure as a failure", async () => {
  const machine = await newMachine({ env: { CLAUDE_CODE_MAX_RETRIES: "5" } });
  const app = await machine.launch(machine.folder("Tax receipts"));
  const retries = app.role("status").having("Trying again");
  const card = (name: string) => app.conversation.role("group", name);
  const headers = { "retry-after": "0" };

  await app.send(
    "Check all three months",
    together(
      agent("Check January", { fail: { status: 529, times: 1 }, hold: "january", text: "January adds up." }),
      agent("Check February", { fail: { status: 429, times: 2 }, hold: "february", text: "February adds up." }),
      agent("Check March", { fail: { status: 529, headers } }),
    ),
    say("Two months add up."),
  );
  await card("Check January")
    .role("status")
    .shows(/Claude is busy\. Trying again/);
  await card("Check February")
    .role("status")
    .shows(/Too many requests for now\. Trying again.*attempt 2 of 5/);
  await card("Check March").shows("Failed");
  expect(await retries.count()).toBe(2);
  await app.screenshots("chat-retries");
  expect(await app.accessibilityFaults()).toEqual([]);

  await machine.model.release("january");
  await card("Check January").shows("Done");
  expect(await retries.count()).toBe(1);
  expect(await card("Check February").role("status").count()).toBe(1);
  await machine.model.release("february");
  await app.answered("Two months add up.");
  expect(await retries.count()).toBe(0);

  await app.send("Add them up", {
    fail: { status: 500, times: 5, headers },
    hold: "total",
    text: "It comes to 1,067.60.",
  });
  await retries.shows("attempt 5 of 5");
  expect(await retries.count()).toBe(1);
  await machine.model.release("total");
  await app.answered("It comes to 1,067.60.");
  expect(await retries.count()).toBe(0);

  await app.reload();
  await card("Check March").shows("Failed");
  expect(app.pageErrors()).toEqual([]);
});
