import { cleanup, render } from "@testing-library/react";
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import "@/i18n";
import { Markdown } from "./index";

afterEach(cleanup);

test.each([
  ["quotes", `${">".repeat(8000)} core`],
  ["lists", `${"- ".repeat(4000)}core`],
  ["emphasis", `${"**".repeat(500)}core${"**".repeat(500)}`],
])("%s nested past the limit show as plain text", (_name, text) => {
  expect(render(<Markdown text={text} />).container.textContent).toBe(text);
});

test("nesting that people write is drawn", () => {
  const { container } = render(<Markdown text={`${"> ".repeat(15)}${"- ".repeat(15)}core`} />);
  expect(container.querySelectorAll("blockquote, li")).toHaveLength(30);
});

test("any run of marks is drawn, and none of it loads or runs anything", () => {
  const marks = [
    "> ",
    "- ",
    "1. ",
    "*",
    "_",
    "~~",
    "`",
    "```",
    "[",
    "](",
    ")",
    "![",
    "<",
    "img src=a>",
    "|",
    "-|",
    "\n",
    "&#",
    "a",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...marks), { maxLength: 200, size: "max" }), (run) => {
      const { container, unmount } = render(<Markdown text={run.join("")} />);
      expect(container.querySelector("img, script, iframe")).toBeNull();
      unmount();
    }),
    { seed: 1, numRuns: 60 },
  );
});
