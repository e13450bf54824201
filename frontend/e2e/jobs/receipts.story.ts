import * as fs from "node:fs";
import { expect, test } from "vitest";
import { keys, newMachine, say, unsandboxed } from "../driver";
import { releaseServer, unpackDeb } from "./install";
import { countClicks, months, shoebox, sortTheShoebox } from "./kit";

// INSTALLED_DESKHAND names a program that was installed some other way, to take through the same steps.
test("installs Deskhand, sorts 300 files by month and undoes half of that", async () => {
  // No login shell, whose PATH could lead to an engine of this computer's own.
  const bare = { DESKHAND_CLI: undefined, DESKHAND_DATA_DIR: undefined, PATH: "/usr/bin:/bin", SHELL: undefined };
  expect(fs.existsSync("/usr/bin/claude"), "this story needs a system with no engine in /usr/bin").toBe(false);
  const machine = await newMachine({
    key: false,
    ordinaryUser: true,
    env: { ...bare, DESKHAND_RELEASES_URL: await releaseServer() },
  });
  const app = await machine.launchWith({ binary: process.env.INSTALLED_DESKHAND ?? (await unpackDeb(machine)) });

  await app.role("heading", "Welcome to Deskhand").appears();
  await app.button(/^Download/).appears();
  await app.screenshots("welcome");
  await app.button(/^Download/).click();
  await app.shows("The download was cut off.");
  await app.screenshots("download");
  expect(await app.accessibilityFaults()).toEqual([]);
  await app.button("Resume download").click();

  for (const [key, answer] of [
    [keys.wrong, "This key was not accepted."],
    [keys.noCredit, "its account has no credit"],
  ] as const) {
    await app.role("textbox", "API key").fill(key);
    await app.button("Save key").click();
    await app.role("alert").shows(answer);
  }
  await app.screenshots("key");
  await app.role("textbox", "API key").fill(keys.right);
  await app.button("Save key").click();

  const clicks = await countClicks(app);
  const folder = machine.folder("Shoebox", shoebox);
  await app.pick(app.button("Choose a folder"), folder);
  await app.button("Keychain: Anthropic").appears();
  await app.screenshots("receipts-new");
  await app.send("Sort these into folders by month", ...sortTheShoebox);
  await app.answered("300 files moved");
  const listing = () => fs.readdirSync(folder).filter((name) => !name.startsWith("."));
  expect(listing()).toEqual(months);
  await app.screenshots("receipts-sorted");

  // The second half of the year stays sorted.
  await app.conversation.button("Undo").click();
  const dialog = app.role("dialog", "Rewind");
  await dialog.button(/^300 files move back/).click();
  await app.screenshots("receipts-rewind");
  for (const month of months.slice(6)) await dialog.role("checkbox", new RegExp(`^${month}`)).click();
  await dialog.shows("150 files move back");
  await dialog.role("radio", "Files only").click();
  await dialog.shows("The conversation stays as it is");
  await app.screenshots("receipts-half");
  expect(await app.accessibilityFaults()).toEqual([]);
  await dialog.button("Rewind").click();
  await app.button("Undo rewind").appears();
  await app.screenshots("receipts-rewound");

  expect(listing().toSorted()).toEqual([...months.slice(6), ...Object.keys(shoebox).slice(0, 150)].toSorted());
  for (const month of months.slice(6)) expect(fs.readdirSync(`${folder}/${month}`)).toHaveLength(25);
  expect(await clicks()).toBeLessThanOrEqual(12);

  // One more file goes back, by itself. A double click does no more than a click.
  await app.conversation.button("Undo").doubleClick();
  await dialog.role("radio", "Files only").click();
  await dialog.button(/^150 files move back/).click();
  await dialog.role("checkbox", "All").click();
  await dialog.button("Files in 2026-08").doubleClick();
  await dialog.role("checkbox", /^Café Zürich 2026-08-03/).click();
  await dialog.shows(/1 file moves back.*1 of 25 files/s);
  await dialog.button("Rewind").click();
  await app.shows("Rewound 1 file change.");
  expect(machine.has(folder, "Café Zürich 2026-08-03.pdf")).toBe(true);

  const copy = machine.path("July");
  await app.send("Copy July to my home folder", unsandboxed(`cp -r 2026-07 ${copy}`), say("Copied."));
  await app.sandboxDialog.button("Allow once").click();
  await app.answered("Copied.");
  expect(fs.readdirSync(copy)).toHaveLength(25);
  expect(fs.statSync(copy).uid).not.toBe(0);
  expect(app.pageErrors()).toEqual([]);
});
