import { test } from "vitest";
import { newMachine } from "../e2e/driver";
import { makeHistory, median, report, timeInput } from "./kit";

test("moving about in a long history", async () => {
  const machine = await newMachine();
  const { longSession, needles } = await makeHistory(machine);
  const app = await machine.launch();
  await app.chat(longSession.title).click();
  await app.conversation.shows(longSession.endsWith);
  await app.role("progressbar", "Making chats searchable").disappears();
  const quick = { atMost: 100 };

  const outline = await median(async () => {
    const ms = await timeInput(app, () => app.button("Outline").click(), { within: '[role="dialog"]', text: "12" });
    await app.press("Escape");
    await app.role("dialog").disappears();
    return ms;
  });
  report({ measure: `Outline of ${longSession.messages} messages`, value: outline, target: quick });

  const palette = await median(async () => {
    const text = needles.at(-1)?.title ?? longSession.title;
    await app.press("Control+k");
    await app.role("combobox").fill(`${text}#`);
    const ms = await timeInput(app, () => app.press("Backspace"), { within: "[cmdk-group]", text });
    await app.press("Escape");
    await app.role("dialog").disappears();
    return ms;
  });
  report({ measure: "Palette, keystroke to chats", value: palette, target: quick });

  const fork = await median(async (run) => {
    await app.button("Chat menu").click();
    const text = `Fork of ${longSession.title}${run > 0 ? ` (${run + 1})` : ""}`;
    const ms = await timeInput(app, () => app.role("menuitem", "Fork").click(), { within: "nav", text });
    await app.role("heading", text).appears();
    return ms;
  });
  report({ measure: `Fork ${longSession.messages} messages`, value: fork, target: quick });
});
