import { readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { bash, newMachine, say } from "./driver";
import { pdf } from "./fixtures/pdf";

/** A picture that fades from black to one colour. */
function png(colour: number[]): Buffer {
  const [width, height] = [160, 120];
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  const row = (y: number) => [
    0,
    ...Array.from({ length: width }, () => colour.map((part) => (part * y) / height)).flat(),
  ];
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([number(width), number(height), Buffer.from([8, 2, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.from(Array.from({ length: height }, (_, y) => row(y)).flat()))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

test("reviews a turn, rewinds it, and undoes the rewind", async () => {
  const machine = await newMachine();
  const logo = png([40, 160, 220]);
  const receipts = Object.fromEntries(Array.from({ length: 14 }, (_, n) => [`receipt-${n + 1}.txt`, `Total ${n}`]));
  const folder = machine.folder("Tax receipts", {
    ...receipts,
    "budget.csv": "Item,Cost\nRent,900\nFood,300\n",
    "notes.txt": "Ask about March\n",
    "old scan.pdf": pdf,
    "logo.png": logo,
    "spare/green.png": png([60, 200, 120]),
  });
  const app = await machine.launch(folder);
  const work = `mkdir jan && mv receipt-* jan && rm 'old scan.pdf' && cat spare/green.png > logo.png &&
    sed -i s/900/950/ budget.csv && echo Sorted >> notes.txt && printf 'Month;Total\\nJanuary;91,50\\n' > summary.csv`;
  await app.send("Sort these receipts by month", bash(work), say("Done. The totals are in `summary.csv`."));
  await app.conversation.shows("14 files moved, 3 edited, 1 created, 1 deleted");

  await app.conversation.button("Review").click();
  await app.button(/budget\.csv\s*Edited/).click();
  await app.role("figure").having("Rent,950").appears();
  await app.screenshots("undo-changes");
  await app.button(/budget\.csv\s*Edited/).click();
  await app.button(/14 files moved here/).click();
  await app.button(/receipt-1\.txt\s*Moved from the top folder/).appears();
  await app.button(/logo\.png\s*Edited/).click();
  await app.window.css("img[alt=After]").appears();
  await app.screenshots("undo-images");
  expect(await app.accessibilityFaults()).toEqual([]);

  await app.button("Undo this change").click();
  const dialog = app.role("dialog", "Rewind");
  await dialog.shows("1 file goes back to how it was");
  await dialog.button("Rewind").click();
  await app.button("Undo rewind").appears();
  await app.conversation.shows("1 undone");
  await app.conversation.button("Review").click();
  await app.button(/logo\.png\s*Edited\s*Undone/).appears();
  await app.screenshots("undo-partly");
  expect(readFileSync(join(folder, "logo.png"))).toEqual(logo);
  expect(machine.has(folder, "summary.csv")).toBe(true);

  machine.write(join(folder, "notes.txt"), "My own notes\n");
  machine.write(join(folder, "mine.txt"), "Written by hand\n");
  await app.conversation.role("article").at(0).hover();
  await app.button("Rewind to here").click();
  for (const line of [
    "1 deleted file comes back",
    "14 files move back to where they were",
    "1 new file is removed",
    "1 file was changed again after Claude changed it",
    "1 change by you or another chat",
    "1 line of text put back · 3 lines of text taken out",
  ]) {
    await dialog.shows(line);
  }
  await app.screenshots("undo-rewind");
  expect(await app.accessibilityFaults()).toEqual([]);
  await dialog.button(/14 files move back/).click();
  await dialog.role("checkbox", /receipt-1\.txt back/).click();
  await dialog.shows("13 files move back");
  await app.screenshots("undo-rewind-open");

  machine.write(join(folder, "~$budget.csv"), "open in a spreadsheet program");
  await dialog.button("Rewind").click();
  await dialog.shows("Close budget.csv and try again");
  expect(machine.has(folder, "summary.csv")).toBe(true);
  rmSync(join(folder, "~$budget.csv"));
  await dialog.button("Rewind").click();
  await dialog.disappears();
  await app.conversation.text(/The totals are in/).disappears();
  expect(machine.read(folder, "old scan.pdf")).toBe(pdf);
  expect(machine.read(folder, "notes.txt")).toBe("My own notes\n");
  expect(
    ["receipt-2.txt", "jan/receipt-1.txt", "mine.txt", "summary.csv"].map((name) => machine.has(folder, name)),
  ).toEqual([true, true, true, false]);
  expect(await app.message.evaluate((box) => (box as HTMLTextAreaElement).value)).toBe("Sort these receipts by month");
  await app.screenshots("undo-rewound");

  await app.button("Undo rewind").click();
  await app.conversation.shows("The totals are in");
  expect(machine.has(folder, "jan/receipt-2.txt")).toBe(true);
  await expect.poll(() => app.message.read()).toBe("");
  await app.conversation.role("link", "summary.csv").click();
  await app.role("region", "Table").shows("91,50");
  await app.screenshots("undo-table");
  expect(await app.pageErrors()).toEqual([]);
});

test("previews files, and asks about what undo cannot cover", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Studio", {
    ".notes": "Out of sight",
    "film.mov": "",
    "invoice.pdf": pdf,
    "poster.png": png([220, 120, 40]),
    "plan.md": "# The plan\n\nShoot on **Monday**.",
    "page.html": "<script>document.title = 'ran'</script>",
    "setup.exe": "MZ\0",
    "stills/readme.txt": "Colour tests",
  });
  truncateSync(join(folder, "film.mov"), 20e9);
  const app = await machine.launch(folder);
  await app.send("Make a list", bash("ls > list.txt"), say("See `plan.md`."));
  await app.window.shows("Undo is not available for film.mov");
  await app.screenshots("undo-uncovered");
  expect(machine.has(folder, "list.txt")).toBe(false);
  await app.button("Go on without undo for these").click();
  await app.conversation.shows("1 file created");

  await app.conversation.role("link", "plan.md").click();
  await app.role("heading", "The plan").appears();
  const look = async (name: RegExp) => {
    await app.button("Back").click();
    await app.role("tabpanel").button(name).click();
  };
  await look(/^invoice\.pdf/);
  await app.role("figure", "Page 1 of 1").shows("Invoice for March");
  await app.screenshots("undo-pdf");
  await look(/^poster\.png/);
  await expect
    .poll(() => app.window.css("img[alt='poster.png']").evaluate((image) => (image as HTMLImageElement).naturalWidth))
    .toBe(160);
  await look(/^page\.html/);
  await app.button("Open in your browser").appears();
  await app.screenshots("undo-web-page");
  await app.button("Show its code").click();
  await app.role("tabpanel").shows("document.title");
  await look(/^setup\.exe/);
  await app.role("tabpanel").shows("might run a program");
  await app.button("Back").click();
  await app.role("tabpanel").button("stills").appears();
  await app.screenshots("undo-files");
  await app.role("checkbox", /hidden item/).click();
  await app
    .role("tabpanel")
    .button(/^\.notes/)
    .appears();
  expect(await app.accessibilityFaults()).toEqual([]);

  await app.conversation.button("Undo").click();
  const dialog = app.role("dialog", "Rewind");
  await dialog.role("radio", "Conversation only").click();
  await dialog.shows("Your files stay as they are");
  await dialog.button("Rewind").click();
  await app.window.shows("Your files were not touched.");
  expect(machine.has(folder, "list.txt")).toBe(true);
  await app.send("Never mind", say("All right."));
  await app.answered("All right.");
  await app.role("tab", "Changes").click();
  await app.button("1 item is not covered by undo").click();
  await app.button("1 earlier rewind").click();
  await app.screenshots("undo-footnotes");
  await app.button("Bring back").click();
  await dialog.shows("The message you have sent since is set aside.");
  await dialog.button("Rewind").click();
  await app.conversation.role("link", "plan.md").appears();

  await app.button("Settings").click();
  await app.role("tab", "Undo").click();
  await app.window.shows("of 10 GB used");
  await app.screenshots("undo-settings");
  await app.button(/^Keep at most/).click();
  await app.window.text("20 GB").click();
  await app.window.shows("of 20 GB used");
  await app.button("Ask me again").click();
  await app.window.shows("Nothing has had to be asked so far.");
  expect(await app.pageErrors()).toEqual([]);
});
