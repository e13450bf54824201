import { test } from "vitest";
import { newMachine } from "../e2e/driver";
import { median, report, reportWait, sized, timeInput, timeWait } from "./kit";

test("naming a file", async () => {
  const machine = await newMachine();
  const count = sized(100_000);
  const names = Array.from({ length: count }, (_, i) => [`Client ${Math.floor(i / 100)}/Invoice-${i}.pdf`, ""]);
  const app = await machine.launch(machine.folder("Archive", Object.fromEntries(names)));
  const listed = (text: string) => ({ within: '[role="listbox"]', text });

  await reportWait(
    `First @ in ${count} files`,
    () => timeWait(app, () => app.message.type("@"), listed("Client 0")),
    1,
  );
  const later = await median(async (run) => {
    const number = String(count - 1 - run);
    await app.message.fill(`@${number}#`);
    await app.role("listbox").disappears();
    return timeInput(app, () => app.press("Backspace"), listed(`Invoice-${number}.pdf`));
  });
  report({ measure: `Keystroke to matches in ${count} files`, value: later, target: { atMost: 100 } });
});
