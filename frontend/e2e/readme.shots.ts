import { join } from "node:path";
import { test } from "vitest";
import { bash, frontend, keys, newMachine, say, write } from "./driver";

const receipts = {
  "2026-01-06 groceries.txt": "Total: 42.80",
  "2026-01-14 train.txt": "Total: 28.50",
  "2026-02-03 pharmacy.txt": "Total: 12.35",
  "2026-02-14 dinner.txt": "Total: 68.00",
  "2026-03-02 bicycle.txt": "Total: 35.00",
  "2026-03-11 groceries.txt": "Total: 31.45",
};

const totals = [
  ["January", "2", "71.30"],
  ["February", "2", "80.35"],
  ["March", "2", "66.45"],
];

test("the README's pictures", async () => {
  const machine = await newMachine({ key: false });
  const app = await machine.launch(machine.folder("Letters"));
  await app.role("textbox", "API key").fill(keys.right);
  await app.button("Save key").click();
  for (const [folder, request] of [
    ["Thesis", "Check the references"],
    ["Holiday photos", "Rename photos by date"],
    ["Tax receipts", "Draft a letter to the bank"],
  ] as const) {
    await app.send(request, say("That is done."));
    await app.answered("That is done.");
    await app.restart(machine.folder(folder));
  }

  const folder = machine.folder("Tax receipts", receipts);
  await app.send(
    "Sort these receipts by month",
    { ...bash("cat *.txt", "Read the receipts"), text: "I'll look at what is there first." },
    bash("for m in 01 02 03; do mkdir 2026-$m && mv 2026-$m-* 2026-$m; done", "Move them into a folder for each month"),
    write(join(folder, "summary.csv"), `Month,Receipts,Spent\n${totals.map((row) => `${row}\n`).join("")}`),
    {
      text: [
        "Each month now has a folder of its own, and I added up what you spent in `summary.csv`.\n",
        "| Month | Receipts | Spent |\n| --- | ---: | ---: |",
        ...totals.map((row) => `| ${row.join(" | ")} |`),
      ].join("\n"),
      suggestion: "Make a chart of spending by month",
    },
  );
  await app.answered("66.45");
  await app.role("group", "Suggestions").shows("Make a chart");
  await app.button("Review").click();
  await app.role("tabpanel").shows("summary.csv");

  await app.role("tab", "Changes").hover();
  await app.screenshot(join(frontend, "../docs/screenshot"));
  await app.theme("dark");
  await app.screenshot(join(frontend, "../docs/screenshot-dark"));
});
