import fs from "node:fs";
import { expect, test } from "vitest";
import { type Machine, newMachine, say } from "./driver";

/** Holds up the next start, as a long repair does: a pipe in the place of a settings file makes its reader wait. */
async function slowDown(machine: Machine) {
  const pipe = `${machine.dataDir}/settings/drafts.json`;
  fs.rmSync(pipe, { force: true });
  await machine.run("mkfifo", pipe);
  return async () => {
    await fs.promises.writeFile(pipe, "{}");
    fs.rmSync(pipe);
  };
}

test("damaged files are set aside, the chats are recovered, and the window says so until dismissed", async () => {
  const machine = await newMachine();
  const app = await machine.launch(machine.folder("Garden"));
  await app.send("Plan the garden", say("Beans by the fence."));
  await app.answered("Beans by the fence.");
  await app.quit();

  fs.rmSync(machine.path(".claude/projects"), { recursive: true });
  for (const name of ["history.db", "checkpoints.db"]) {
    fs.writeFileSync(`${machine.dataDir}/${name}`, Buffer.alloc(4096), { flag: "r+" });
  }
  machine.write(`${machine.dataDir}/settings/sandbox.json`, '{"rules": {');
  machine.write(`${machine.dataDir}/settings/budget.json`, "");
  machine.write(`${machine.dataDir}/settings/spare/budget.json`, '{"limit": true}');
  const finish = await slowDown(machine);
  const again = await machine.launch();
  await again.role("status").shows("Getting your chats ready");
  await again.screenshots("slow-start");
  await finish();
  const notice = again.role("alert").having("A damaged file was set aside");
  await notice.shows(/chats were repaired.*undo history was repaired.*sandbox is back to its defaults/s);
  await notice.shows(/put back from their spare copy/);
  await again.chat(/garden/i).click();
  await again.conversation.shows("Beans by the fence.");
  await again.screenshots("damage");
  await notice.button("Dismiss").click();
  await notice.disappears();
  expect(fs.readdirSync(`${machine.dataDir}/set-aside`).filter((name) => /\.(db|json)$/.test(name))).toHaveLength(4);
});

test("a slow start can be quit, and one that then fails says why in a dialog", async () => {
  const machine = await newMachine();
  machine.write(`${machine.dataDir}/settings/account.json/a folder in its place`, "kept");
  const finish = await slowDown(machine);
  const app = await machine.launch();
  await app.role("status").shows("Getting your chats ready");
  await app.restart();
  await app.role("status").shows("Getting your chats ready");
  await finish();
  await machine.dismissFailure(app.process);
  expect(await app.process.exited).toBe(1);
});
