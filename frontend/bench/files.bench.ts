import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { bash, newMachine, say } from "../e2e/driver";
import { reportWait, settings, sized, timeWait } from "./kit";

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");

test("a long diff and a large table", async () => {
  const machine = await newMachine();
  const changed = sized(20_000);
  const folder = machine.folder("Accounts", {
    "ledger.txt": lines(changed, (n) => `Entry ${n} is ${n % 2 ? "open" : "void"}, ${(n * settings.seed) % 977}`),
    "small.csv": "Month,Sum\nJanuary,91",
  });
  const app = await machine.launch(folder);
  await app.send("Settle these", bash("sed -i s/open/paid/ ledger.txt"), say("See `sales.csv` and `small.csv`."));
  await app.answered("small.csv");

  await app.conversation.button("Review").click();
  const change = app.button(/ledger\.txt\s*Edited/);
  await app.role("figure").appears();
  await reportWait(`Show a ${changed.toLocaleString("en")}-line diff`, async () => {
    await change.click();
    await app.role("figure").disappears();
    return timeWait(app, () => change.click(), { within: "figure", text: "Entry 0 is void" });
  });

  const megabytes = sized(100);
  const rows = lines(20_000, (n) => `order-${n},2026-03-14,"Hall, north",${n % 89},4.50,sent`).slice(0, 1e6);
  appendFileSync(join(folder, "sales.csv"), "Order,Day,Place,Count,Price,State\n");
  for (let i = 0; i < megabytes; i++) appendFileSync(join(folder, "sales.csv"), rows.replace(/[^\n]*$/, ""));
  await app.reload(); // A name is a link only if its file existed when the answer was drawn.
  const link = (name: string) => app.conversation.role("link", name);
  await reportWait(`Preview a ${megabytes} MB CSV file`, async () => {
    await link("small.csv").click();
    await app.role("region", "Table").shows("January");
    return timeWait(app, () => link("sales.csv").click(), { within: "table", text: "order-1" });
  });
});
