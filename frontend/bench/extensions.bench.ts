import { test } from "vitest";
import { newMachine } from "../e2e/driver";
import { median, report, timeInput } from "./kit";

test.each([5, 500])("extensions with %i skills", async (count) => {
  const machine = await newMachine();
  for (let i = 0; i < count; i++) {
    const header = `name: skill-${i}\ndescription: ${`Handles case ${i} of the yearly accounts. `.repeat(6)}`;
    machine.write(
      `.claude/skills/skill-${i}/SKILL.md`,
      `---\n${header}\n---\n${"Check each total twice.\n".repeat(200)}`,
    );
  }
  const app = await machine.launch(machine.folder("Notes"));
  await app.message.appears();
  const value = await median(async () => {
    const ms = await timeInput(app, () => app.button("Extensions").click(), { within: "main", text: "skill-0" });
    await app.window.text(/% used/).appears();
    await app.button("Settings").click();
    await app.role("list", "Skills").disappears();
    return ms;
  });
  report({ measure: `Open Extensions, ${count} skills`, value, target: { atMost: 100 } });
});
