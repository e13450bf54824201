import { join } from "node:path";
import { test } from "vitest";
import { newMachine } from "../e2e/driver";
import { reportWait, settings, sized, timeWait } from "./kit";

const turnsPerChat = 5;
const monthMs = 30 * 86_400_000;

/** Imported chats have no usage, and no benchmark has the time to take this many turns. */
const spend = (chats: number) => `
  INSERT INTO chats (id, folder, session, title, updated_at_ms)
    SELECT 'chat-' || value, '/work/' || (value % 200), 'session-' || value, 'Chat ' || value,
      ${Date.now()} - (value * ${7_919_003 + settings.seed}) % ${monthMs}
    FROM generate_series(1, ${chats});
  INSERT INTO usage
    SELECT id || '-' || value, 'model-' || (c.rowid % 3), id, folder, updated_at_ms - value * 240000,
      900, 400, 20000, 3000, 0, 0.01 * (1 + c.rowid % 40), 0
    FROM chats c, generate_series(1, ${turnsPerChat});`;

test("usage", async () => {
  const chats = sized(10_000);
  const machine = await newMachine();
  const app = await machine.launch();
  await app.shows("No chats yet");
  await app.quit();
  await machine.run("sqlite3", join(machine.dataDir, "history.db"), spend(chats));
  await app.restart();

  await reportWait(`Open Usage, ${chats} chats in 30 days`, async () => {
    await app.button("Settings").click();
    await app.role("heading", "Settings").appears();
    return timeWait(app, () => app.button("Usage").click(), { within: "main", text: "Estimated cost" });
  });
});
