import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const css = readFileSync(join(import.meta.dirname, "tokens.css"), "utf8");

function luminance(name: string, theme: number): number {
  const hex = new RegExp(`--color-${name}: light-dark\\(#(\\w{6}), #(\\w{6})\\)`).exec(css)?.[theme] ?? "";
  const [red = Number.NaN, green = 0, blue = 0] = (hex.match(/../g) ?? [])
    .map((pair) => Number.parseInt(pair, 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(ink: string, ground: string, theme: number): number {
  const pair = [luminance(ink, theme) + 0.05, luminance(ground, theme) + 0.05];
  return Math.max(...pair) / Math.min(...pair);
}

const meanings = ["accent", "attention", "danger", "success"];
const inks = [
  "ink",
  "ink-soft",
  "ink-faint",
  ...meanings.map((name) => `${name}-ink`),
  ...(css.match(/hue-\w+/g) ?? []),
];
const grounds = [
  "canvas",
  "sidebar",
  "surface",
  "raised",
  "sunken",
  "added",
  "removed",
  ...meanings.map((name) => `${name}-soft`),
];
const pairs = [
  ...inks.flatMap((ink) => grounds.map((ground) => [ink, ground] as const)),
  ...["accent", "accent-hover", "danger", "danger-hover"].map((ground) => ["on-accent", ground] as const),
  ...["mark", "added-word", "removed-word"].map((ground) => ["ink", ground] as const),
];

test.each([
  ["light", 1],
  ["dark", 2],
])("all text meets WCAG AA in the %s theme", (_name, theme) => {
  expect(pairs.filter(([ink, ground]) => !(contrast(ink, ground, theme) >= 4.5))).toEqual([]);
});
