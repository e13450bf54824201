import { test } from "vitest";
import { newMachine, say, unsandboxed } from "../e2e/driver";
import { median, middle, places, report, sized, timeInput } from "./kit";

test("the sandbox dialog", async () => {
  const machine = await newMachine();
  // A folder with settings of its own is searched for skills before each turn.
  const folders = sized(2000);
  const files = Array.from({ length: folders }, (_, i) => [`${i % 40}/${i}/notes.txt`, ""]);
  const app = await machine.launch(
    machine.folder("Archive", { ...Object.fromEntries(files), ".claude/settings.json": "{}" }),
  );
  await app.send("Hello", say("Ready."));
  await app.answered("Ready.");

  const answers: number[] = [];
  const asked = await median(async (run) => {
    await machine.model.teach(`Copy ${run}`, unsandboxed(`cp -r ${run} ~/Desktop/`), say(`Left alone ${run}.`));
    await app.message.fill(`Copy ${run}`);
    const ms = await timeInput(app, () => app.press("Enter"), { within: "[role=alertdialog]", text: "Allow once" });
    const deny = () => app.sandboxDialog.button("Deny").click();
    answers.push(await timeInput(app, deny, { within: places.conversation, text: `Left alone ${run}.` }));
    await app.answered(`Left alone ${run}.`);
    return ms;
  });
  report({ measure: `Send to the sandbox dialog, ${folders} subfolders`, value: asked });
  report({ measure: "Deny to the model's next text", value: middle(answers) });
});
