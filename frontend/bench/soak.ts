import { setTimeout as sleep } from "node:timers/promises";
import { type App, say, until } from "../e2e/driver";
import { census, goroutines, memory, places, processorUse, report, settings } from "./kit";

const rounds = 10;
const chatsPerRound = 5;
const turnsPerRound = 20;
const usualPauseMs = settings.soakMs / (rounds * (chatsPerRound + turnsPerRound));

/** Runs in the page: scrolls the sidebar, and opens a chat there. */
function openChatAt(sidebar: string, top: number) {
  const scroller = [...document.querySelectorAll(`${sidebar} div`)].find((each) => each.scrollHeight > innerHeight);
  scroller?.scrollTo({ top });
  return new Promise((done) => setTimeout(done, 60)).then(() => {
    const rows = [...document.querySelectorAll<HTMLElement>(`${sidebar} [data-row][title]:not([aria-current=page])`)];
    const row = rows.find((each) => each.getBoundingClientRect().top > 200);
    row?.click();
    return row !== undefined;
  });
}

/** Runs in the page, and is far quicker than a search by role. */
const isAnswered = (log: string, text: string) =>
  document.querySelector(log)?.textContent?.includes(text) && !document.querySelector('button[aria-label="Stop"]');

async function round(app: App, number: number, pauseMs: number) {
  for (let chat = 0; chat < chatsPerRound; chat++) {
    const top = 100 * (number * chatsPerRound + chat);
    await until("a chat to open", () => app.evaluate(openChatAt, places.sidebar, top));
    await app.conversation.shows(/\w/);
    await sleep(pauseMs);
  }
  await app.press("Control+n");
  await app.conversation.shows("What shall we do");
  await app.message.click();
  for (let turn = 0; turn < turnsPerRound; turn++) {
    const name = `${number}.${turn}`;
    await app.machine.model.teach(`Soak ${name}`, say(`Reply ${name} is **done**.`));
    await app.evaluate((text) => document.execCommand("insertText", false, text), `Soak ${name}`);
    await app.press("Enter");
    await until(`reply ${name}`, () => app.evaluate(isAnswered, places.conversation, `Reply ${name} is`));
    await sleep(pauseMs);
  }
}

/** Opens 50 chats and takes 200 turns in ten new ones. What is held at the end is compared with half way. */
export async function soak(app: App) {
  const play = async (from: number, to: number) => {
    for (let number = from; number < to; number++) await round(app, number, usualPauseMs);
    return { mebibytes: await memory(app), ...census(app) };
  };
  const half = await play(0, rounds / 2);
  const end = await play(rounds / 2, rounds);
  const after = `after ${rounds * turnsPerRound} more turns and ${rounds * chatsPerRound} more chats`;
  const compared = (key: keyof typeof end) => ({ value: end[key], baseline: { name: "half way", value: half[key] } });
  report({ measure: `Memory ${after}`, ...compared("mebibytes"), unit: "MiB", target: { atMost: 400 } });
  report({ measure: "Allocated memory then", ...compared("allocated"), unit: "MiB", target: { times: 1.2 } });
  report({ measure: "File handles then", ...compared("handles"), unit: "", target: { times: 1.2 } });
  report({ measure: "Threads then", ...compared("threads"), unit: "", target: { times: 1.2 } });
  report({ measure: "Engines running then", ...compared("engines"), unit: "" });
  report({ measure: "Processor use when idle then", value: await processorUse(app), unit: "%", target: { atMost: 1 } });

  // Counting them ends the app, so the comparison is with a new start that has filled up with engines.
  const value = await goroutines(app);
  await app.restart();
  for (let number = 0; number < end.engines; number++) await round(app, rounds + number, 0);
  await sleep(2000);
  const baseline = { name: "a new start with as many engines", value: await goroutines(app) };
  report({ measure: "Goroutines then", value, unit: "", baseline, target: { times: 1.2 } });
}
