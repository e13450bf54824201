import fs from "node:fs";
import { expect, test } from "vitest";
import { newMachine, say } from "./driver";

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
  const again = await machine.launch();
  const notice = again.role("alert").having("A damaged file was set aside");
  await notice.shows(/chats were repaired.*undo history was repaired.*sandbox is back to its defaults/s);
  await again.chat(/garden/i).click();
  await again.conversation.shows("Beans by the fence.");
  await again.screenshots("damage");
  await notice.button("Dismiss").click();
  await notice.disappears();
  expect(fs.readdirSync(`${machine.dataDir}/set-aside`).filter((name) => /\.(db|json)$/.test(name))).toHaveLength(3);
});
