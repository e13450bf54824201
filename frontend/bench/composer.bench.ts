import { test } from "vitest";
import { newMachine } from "../e2e/driver";
import { median, report, sized, timeInput } from "./kit";

test("naming a file", async () => {
  const machine = await newMachine();
  const count = sized(100_000);
  const names = Array.from({ length: count }, (_, i) => [`Client ${Math.floor(i / 100)}/Invoice-${i}.pdf`, ""]);
  const app = await machine.launch(machine.folder("Archive", Object.fromEntries(names)));
  const listed = (text: string) => ({ within: '[role="listbox"]', text });

  const first = await timeInput(app, () => app.message.type("@"), listed("Client 0"));
  const later = await median(async (run) => {
    const number = String(count - 1 - run);
    await app.message.fill(`@${number}#`);
    await app.role("listbox").disappears();
    return timeInput(app, () => app.press("Backspace"), listed(`Invoice-${number}.pdf`));
  });
  report({ measure: `First @ in ${count} files`, value: first, target: { atMost: 500 } });
  report({ measure: `Keystroke to matches in ${count} files`, value: later, target: { atMost: 100 } });
});
