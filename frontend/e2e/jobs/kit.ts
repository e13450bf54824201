import { type App, bash, type Step } from "../driver";

/** Starts counting the user's clicks, so that a job cannot grow longer unnoticed. */
export async function countClicks(app: App) {
  await app.evaluate(() =>
    addEventListener(
      "mousedown",
      () => sessionStorage.setItem("clicks", `${Number(sessionStorage.clicks ?? 0) + 1}`),
      true,
    ),
  );
  return () => app.evaluate(() => Number(sessionStorage.clicks ?? 0));
}

export const months = Array.from({ length: 12 }, (_, n) => `2026-${String(n + 1).padStart(2, "0")}`);

const shops = ["Grocer", "Pharmacy", "Café Zürich", "Railway", "Hardware & Garden"];

/** A year of receipts and photos, 25 a month, named as scanners and phones name them. */
export const shoebox: Record<string, string> = Object.fromEntries(
  months.flatMap((month) =>
    Array.from({ length: 25 }, (_, n) => {
      const date = `${month}-${String(n + 1).padStart(2, "0")}`;
      const name = n % 3 ? `${shops[n % shops.length]} ${date}.pdf` : `IMG_${date.replaceAll("-", "")}_1042.jpg`;
      return [name, `${name}\0`.repeat(200)];
    }),
  ),
);

export const sortTheShoebox: Step[] = [
  { ...bash("ls | head -40; ls | wc -l", "See what is in the folder"), text: "I'll look at what is there first." },
  {
    ...bash(
      `for m in 01 02 03 04 05 06 07 08 09 10 11 12; do mkdir 2026-$m && mv *" 2026-$m-"* IMG_2026$m* 2026-$m; done`,
      "Move each file into the folder for its month",
    ),
    text: "There are 300 files, and every name holds a date, so I can sort them without opening any.",
  },
  {
    text: `All 300 files are sorted into twelve folders, from \`2026-01\` to \`2026-12\`.

- **192 receipts** went by the date in their names.
- **108 photos** went by the date that your phone gave them.

Nothing was renamed or deleted. If you would rather keep the photos apart from the receipts, just say so.`,
    suggestion: "Add up what I spent each month",
  },
];
