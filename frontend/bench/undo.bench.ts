import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { test } from "vitest";
import { bash, newMachine, say } from "../e2e/driver";
import { report, reportWait, settings, sized, timeWait } from "./kit";

const repository = fileURLToPath(new URL("../..", import.meta.url));

type Timings = Record<"firstMs" | "firstGitMs" | "laterMs" | "laterGitMs" | "peakMiB", number>;

const hugeFolders: [string, string][] = [
  ["small", `${sized(100_000).toLocaleString("en")} small files`],
  ["photos", `${(sized(500) * 4).toLocaleString("en")} MB of photos`],
];

test.each([["go", "Go's tree"], ...(settings.all ? hugeFolders : [])])("checkpoints of %s", (folder, name) => {
  const options = [
    "-folder",
    folder,
    "-size",
    String(sized(100_000) / 100_000),
    "-runs",
    folder === "go" ? String(Math.min(settings.runs, 3)) : "1",
  ];
  const output = execFileSync("go", ["run", "./backend/checkpoint/versusgit", ...options], { cwd: repository });
  const timings: Timings = JSON.parse(output.toString());
  const git = (value: number) => ({ name: "git add -A && git write-tree", value });
  report({
    measure: `First checkpoint of ${name}`,
    value: timings.firstMs,
    baseline: git(timings.firstGitMs),
    target: { times: 0.5 },
  });
  report({
    measure: `Later checkpoint of ${name}`,
    value: timings.laterMs,
    baseline: git(timings.laterGitMs),
    target: { times: 1 },
  });
  report({ measure: `Peak memory while capturing ${name}`, value: timings.peakMiB, unit: "MiB" });
});

test("previewing and carrying out a rewind", async () => {
  const machine = await newMachine();
  const count = sized(1000);
  const receipts = Object.fromEntries(Array.from({ length: count }, (_, n) => [`receipt-${n}.txt`, `Total ${n}`]));
  const app = await machine.launch(machine.folder("Receipts", receipts));
  await app.send("Sort these", bash("mkdir sorted && mv receipt-* sorted"), say("Sorted."));
  await app.answered("Sorted.");
  const dialog = app.role("dialog", "Rewind");
  const open = () =>
    timeWait(app, () => app.conversation.button("Undo").click(), { within: "body", text: "move back" });
  await reportWait(`Preview a rewind of ${count} moves`, async () => {
    const wait = await open();
    await dialog.button("Cancel").click();
    return wait;
  });
  await open();
  const rewind = () => timeWait(app, () => dialog.button("Rewind").click(), { within: "body", text: "Undo rewind" });
  await reportWait(`Rewind ${count} moves`, rewind, 1);
});
