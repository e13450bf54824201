import { test } from "vitest";
import { newMachine, until } from "../e2e/driver";
import { elapsed, makeHistory, median, report, reportWait, timeInput, timeWait } from "./kit";
import { screens } from "./screens";

test("moving about in a long history", async () => {
  const machine = await newMachine();
  const history = await makeHistory(machine);
  const { longSession, needles } = history;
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

  const deep = needles.find(({ sessionId }) => sessionId === longSession.sessionId)?.word ?? "";
  await reportWait(`Find in ${longSession.messages} messages`, async () => {
    await app.press("Control+f");
    await app.role("searchbox", "Find in this chat").fill(`${deep}#`);
    await app.shows("No matches");
    const wait = await timeWait(app, () => app.press("Backspace"), { within: "[data-sought]", text: deep });
    await app.press("Escape");
    await app.button("Jump to latest").click();
    await app.conversation.shows(longSession.endsWith);
    return wait;
  });

  await app.button("Chat menu").click();
  await app.pick(app.role("menuitem", "Export as Markdown…"), machine.path("long.md"));
  const exported = await elapsed(() => until("the export", () => machine.has("long.md")));
  report({ measure: `Export ${longSession.messages} messages as Markdown`, value: exported });

  await reportWait(`Fork ${longSession.messages} messages`, async (run) => {
    await app.button("Chat menu").click();
    const text = `Copy of ${longSession.title}${run > 0 ? ` (${run + 1})` : ""}`;
    const wait = await timeWait(app, () => app.role("menuitem", "Continue in a copy").click(), { within: "nav", text });
    await app.role("heading", text).appears();
    return wait;
  });
  await screens(app, history);
});
