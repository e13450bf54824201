import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import i18next from "i18next";
import { describe, expect, test } from "vitest";
import { languages } from "./index";

interface Strings {
  [key: string]: string | Strings;
}

const files = import.meta.glob<Strings>("../*/locales/*.json", { eager: true, import: "default" });
const namespaces = [...new Set(Object.keys(files).map((path) => path.split("/")[1] ?? ""))];
const repository = join(import.meta.dirname, "../../..");

function flatten(strings: Strings, prefix = ""): [string, string][] {
  return Object.entries(strings).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** Each string's key, with the gaps that values fill. A singular may leave out its count. */
function outline(namespace: string, language: string): string[] {
  return flatten(files[`../${namespace}/locales/${language}.json`] ?? {})
    .filter(([key, text]) => !key.endsWith("_one") && text !== "")
    .map(([key, text]) => `${key.replace(/_other$/, "")} ${[...new Set(text.match(/(?<={{)\w+/g))].toSorted()}`)
    .toSorted();
}

function sources(folder: string, pattern: RegExp): { path: string; text: string }[] {
  return readdirSync(join(repository, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => pattern.test(path) && !/[._]test\./.test(path))
    .map((path) => ({ path, text: readFileSync(join(repository, folder, path), "utf8") }));
}

const exists = (key: string) => i18next.exists(key) || i18next.exists(key, { count: 2 });

describe.each(languages.filter((language) => language !== "en"))("%s", (language) => {
  test.each(namespaces)("has every string of %s", (namespace) => {
    expect(outline(namespace, language)).toEqual(outline(namespace, "en"));
  });
});

test("every error that the backend names has a sentence", () => {
  const codes = sources("backend", /\.go$/).flatMap(({ text }) => text.match(/(?<=fault\.New\(")\w+:\w+(?=")/g) ?? []);
  expect(codes).not.toEqual([]);
  expect(codes.filter((code) => !exists(code.replace(":", ":errors.")))).toEqual([]);
});

test("every key that the page spells out has a string", () => {
  const missing = sources("frontend/src", /\.tsx?$/).flatMap(({ path, text }) => {
    const used = [...text.matchAll(/useTranslation\(\[?"(\w+)"(?:, { keyPrefix: "([\w.]+)")?/g)];
    const prefixes = used.map(([, namespace, prefix]) => `${namespace}:${prefix ? `${prefix}.` : ""}`);
    return (text.match(/(?<=\bt\(")[\w.:]+(?=")/g) ?? [])
      .filter((key) => (key.includes(":") ? !exists(key) : used.length > 0 && !prefixes.some((p) => exists(p + key))))
      .map((key) => `${path}: ${key}`);
  });
  expect(missing).toEqual([]);
});
