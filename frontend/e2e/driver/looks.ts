import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { App } from "./app";
import { artifacts } from "./paths";
import { until } from "./wait";

const sizes = {
  wide: { width: 1440, height: 900, zoomPercent: 100 },
  narrow: { width: 800, height: 600, zoomPercent: 100 },
  zoomed: { width: 1440, height: 900, zoomPercent: 200 },
  cramped: { width: 800, height: 600, zoomPercent: 200 },
};

type Look = [size: keyof typeof sizes, language: "en" | "zh", theme: "light" | "dark"];

// A theme moves nothing, so six looks show each size in both languages and both themes, and each language in both themes.
const allLooks: Look[] = [
  ["wide", "en", "light"],
  ["wide", "zh", "dark"],
  ["narrow", "en", "dark"],
  ["narrow", "zh", "light"],
  ["zoomed", "en", "light"],
  ["zoomed", "zh", "dark"],
];

const namedLooks: Record<string, Look[]> = {
  all: allLooks,
  chinese: [
    ["narrow", "zh", "dark"],
    ["zoomed", "zh", "dark"],
  ],
  cramped: [
    ["cramped", "en", "light"],
    ["cramped", "zh", "dark"],
  ],
};

/** Changes the window's preferences without leaving the screen, and returns the earlier ones. */
function prefer(app: App, change: object) {
  return app.execute<{ zoomPercent: number }>(
    `const call = async (name, ...args) => (await go.main.Bridge.Call(name, JSON.stringify(args))).value;
     return call("Window.GetPreferences").then((before) =>
       call("Window.SetPreferences", { ...before, ...arguments[0] }).then(() => before))`,
    [change],
  );
}

const worn = (app: App) =>
  app.evaluate(() => `${document.documentElement.lang} ${document.documentElement.style.fontSize}`);

/** Saves e2e/artifacts/<name>-<size>-<language>-<theme>.png for each look, and all on one sheet as <name>.png. */
export async function saveLooks(app: App, name: string, which: string) {
  const looks = namedLooks[which] ?? allLooks.filter(([size, language]) => size !== "zoomed" && language === "en");
  const [window, before, wornBefore] = [await app.browser.getWindowRect(), await prefer(app, {}), await worn(app)];
  const pictures = [];
  for (const [size, language, theme] of looks) {
    const { width, height, zoomPercent } = sizes[size];
    await prefer(app, { language, theme, zoomPercent });
    await app.resize(width, height);
    await until("the look to change", async () => (await worn(app)) === `${language} ${zoomPercent}%`);
    const picture = join(artifacts, `${name}-${size}-${language}-${theme}`);
    await app.screenshot(picture);
    pictures.push(`${picture}.png`);
  }
  await prefer(app, before);
  await app.resize(window.width, window.height);
  await until("the look to change back", async () => (await worn(app)) === wornBefore);
  const layout = ["-background", "gray", "-tile", "2x", "-filter", "Triangle", "-geometry", "900x600>+4+4"];
  await promisify(execFile)("montage", [
    ...pictures,
    ...layout,
    "-depth",
    "8",
    "-quality",
    "10",
    join(artifacts, `${name}.png`),
  ]);
}
