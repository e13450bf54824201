import { afterEach, expect, test } from "vitest";
import {
  baseName,
  errorMessage,
  formatBytes,
  formatDuration,
  formatMoney,
  formatRelative,
  hostOf,
  setLanguage,
} from "./index";

afterEach(() => setLanguage("en"));

test("sizes, times and money read as people write them", () => {
  expect([0, 999, 1500, 2_400_000].map(formatBytes)).toEqual(["0 bytes", "999 bytes", "1.5 kB", "2.4 MB"]);
  expect([20, 12_900, 185_000, 4_800_000].map(formatDuration)).toEqual(["0.1s", "12s", "3m 5s", "1h 20m"]);
  expect([0, 0.0034, 1.2].map(formatMoney)).toEqual(["$0.00", "$0.0034", "$1.20"]);
  expect(["/a/b.txt", "C:\\Users\\税务\\", "/"].map(baseName)).toEqual(["b.txt", "税务", "/"]);
});

test("an address is known by where it really leads", () => {
  const addresses = ["https://bank.example:pad@other.example/a", "https://other.example?bank.example", "geo:1", "x"];
  expect(addresses.map(hostOf)).toEqual(["other.example", "other.example", "geo:1", "x"]);
});

test("formats and errors follow the language", async () => {
  expect(formatRelative(0, 300_000)).toBe("5 minutes ago");
  await setLanguage("zh");
  expect(formatRelative(0, 300_000)).toBe("5分钟前");
  expect(errorMessage({ code: "no:such" })).toBe("出了点问题。");
  expect(document.documentElement.lang).toBe("zh");
});

test("an error's values stay text", () => {
  const folder = "<b>$t(ui:cancel) {{folder}}";
  expect(errorMessage({ code: "chat:folderMissing", values: { folder, lng: "zh" } })).toContain(
    `The folder ${folder} has`,
  );
});
