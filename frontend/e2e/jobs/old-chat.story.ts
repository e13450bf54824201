import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Machine, newMachine, pinnedEngine, say } from "../driver";
import { countClicks } from "./kit";

/** Has a chat with Claude Code itself, and moves its transcript back in time. */
async function chatInTerminal(machine: Machine, folder: string, daysAgo: number, turns: Record<string, string>) {
  for (const [prompt, answer] of Object.entries(turns)) {
    await machine.model.teach(prompt, say(answer));
    await machine.run("sh", "-c", 'cd "$1" && "$2" --continue -p "$3" </dev/null', "sh", folder, pinnedEngine, prompt);
  }
  const then = new Date(Date.now() - daysAgo * 86_400_000);
  const project = join(machine.claudeDir, "projects", folder.replace(/[^a-z0-9]/gi, "-"));
  const path = join(project, fs.readdirSync(project).find((name) => name.endsWith(".jsonl")) ?? "");
  machine.write(path, machine.read(path).replace(/(?<="timestamp":")[\d-]{10}/g, then.toISOString().slice(0, 10)));
  fs.utimesSync(path, then, then);
}

test("finds a months-old terminal chat by a half-remembered word, forks it and goes on", async () => {
  const machine = await newMachine();
  await chatInTerminal(machine, machine.folder("Garden"), 140, {
    "What would grow along the north wall?": `A north wall gets little sun, so choose plants that like shade.

1. **Climbing hydrangea** is slow for two years, and then covers the wall without wires.
2. **Ferns** suit the damp strip at its foot.
3. **Rhododendrons** do well if the soil is acid, which a cheap test will tell you.`,
    "Make a shopping list for a small budget": "Buy one hydrangea and five ferns, for about 60 in all.",
  });
  await chatInTerminal(machine, machine.folder("Letters"), 40, { "Thank the neighbours": "Thank you for the ladder." });
  fs.rmdirSync(machine.path("Letters"));
  const app = await machine.launch();
  const clicks = await countClicks(app);
  await app.chat("Thank the neighbours").appears();
  await app.button(/^Start a chat in .*Garden/).appears();
  await app.button(/^Start a chat in .*Letters/).disappears();
  await app.screenshots("old-start");

  const [search, results] = [app.role("searchbox", "Search chats"), app.role("region", "Search results")];
  await search.click();
  await search.type("rhododendrum");
  await results.shows("Nothing found");
  await app.screenshots("old-misspelt");
  await results.button("Try “rhododendr”").click();
  await results.shows("do well");
  expect(await results.read()).not.toContain("**");
  await results.role("button").having("Rhododendrons").click();
  await app.conversation.shows("if the soil is acid");
  await app.screenshots("old-found");

  const turn = app.conversation.role("article").having("Make a shopping list");
  await turn.hover();
  await turn.button("Fork from here").click();
  await expect.poll(() => app.message.read()).toBe("Make a shopping list for a small budget");
  await app.screenshots("old-forked");
  await app.send("The soil is acid. Plan it round those", say("Then plant three rhododendrons, two metres apart."));
  await app.answered("two metres apart");
  await app.screenshots("old-continued");
  const context = await machine.model.context();
  expect(context).toContain("Climbing hydrangea");
  expect(context).not.toContain("five ferns");
  expect(await clicks()).toBeLessThanOrEqual(5);

  await results.button(/^What would grow/).click();
  await app.conversation.shows("five ferns");
  expect(app.pageErrors()).toEqual([]);
});
