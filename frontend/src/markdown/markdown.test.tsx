import { cleanup, render, screen } from "@testing-library/react";
import fc from "fast-check";
import { Lexer, type Token } from "marked";
import { afterEach, expect, test } from "vitest";
import "@/i18n";
import { growingSplitter, Markdown, splitMarkdown } from "./index";

import { growingLexer } from "./lex";

afterEach(cleanup);

test("markup in an answer stays text, and nothing remote is loaded", () => {
  const text = [
    '<script>alert(1)</script>\n\nInline <img src="https://example.com/a.png" onerror="alert(1)"> &lt;b&gt; &amp;',
    "![chart](https://example.com/b.png) [run](javascript:alert(1)) [too](java&#115;cript:x) [file](file:///etc/passwd)",
    "[site](https://example.com/?a=1&amp;b=2)",
  ].join("\n\n");
  const { container } = render(<Markdown text={text} />);
  expect(container.querySelector("script, img, b")).toBeNull();
  expect(container.textContent).toContain("<script>alert(1)</script>");
  expect(container.textContent).toContain("<b> &");
  expect(screen.getAllByRole("link").map((link) => link.getAttribute("href"))).toEqual([
    "https://example.com/b.png",
    "https://example.com/?a=1&b=2",
  ]);
});

test("tables, task lists and plain tildes are drawn as meant", () => {
  const { container } = render(
    <Markdown text={"| a |\n| -: |\n| 1<br>2 |\n\n- [x] paid\n- [ ] filed\n\n3. c\n\n~5 or 6~ ~~no~~"} />,
  );
  expect(screen.getByRole("cell").querySelector("br")).not.toBeNull();
  expect(screen.getAllByRole("img").map((mark) => mark.getAttribute("aria-label"))).toEqual(["Done", "Not done"]);
  expect(container.querySelector("ol")?.start).toBe(3);
  expect([...container.querySelectorAll("del")].map((node) => node.textContent)).toEqual(["no"]);
});

const sentence = "Some words go here. ";
const block = fc
  .tuple(fc.nat(4), fc.integer({ min: 1, max: 90 }))
  .map(([kind, size]) =>
    [
      sentence.repeat(size),
      `## ${sentence}`,
      `\`\`\`\`md\n${"```\n\n# not a heading\n".repeat(size)}\`\`\`\``,
      `| a | b |\n| - | - |${"\n| 1 | 2 |".repeat(size)}`,
      `> ${sentence.repeat(size)}`,
    ].at(kind),
  );
const answer = fc.array(block, { minLength: 1, maxLength: 30, size: "max" }).map((blocks) => blocks.join("\n\n"));
const blocksOf = (text: string) => Lexer.lex(text).flatMap(({ type, raw }) => (type === "space" ? [] : raw.trim()));

test("the parts of an answer hold the same blocks as the whole", () => {
  const property = fc.property(answer, (text) => {
    expect(splitMarkdown(text).flatMap(blocksOf)).toEqual(blocksOf(text));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("an answer that arrives in pieces is cut where the whole would be", () => {
  const split = growingSplitter();
  const property = fc.property(answer, fc.integer({ min: 20, max: 3000 }), (text, step) => {
    for (let end = step; end < text.length; end += step) split(text.slice(0, end));
    expect(split(text)).toEqual(splitMarkdown(text));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("more text changes only the last part", () => {
  const property = fc.property(answer, fc.nat(), (text, cut) => {
    const settled = splitMarkdown(text.slice(0, cut % text.length)).slice(0, -1);
    expect(splitMarkdown(text).slice(0, settled.length)).toEqual(settled);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a text that grows is read as if it came at once", () => {
  const line = fc.constantFrom(
    "words",
    "",
    "",
    "- a",
    "  more",
    "1. b",
    "```",
    "| a |",
    "| - |",
    "===",
    "> q",
    "[a]: b",
    "[a]",
  );
  const property = fc.property(fc.array(line, { maxLength: 40, size: "max" }), (lines) => {
    const text = lines.join("\n");
    const lex = growingLexer();
    for (let end = 0; end < text.length; end += 3) lex(text.slice(0, end));
    const drawn = (tokens: Token[]) =>
      tokens.filter(({ type }) => type !== "space").map(({ type, raw }) => [type, raw.trim()]);
    expect(drawn(lex(text))).toEqual(drawn(growingLexer()(text)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ["one line", sentence.repeat(10_000)],
  ["one word", `x${"😀".repeat(100_000)}`],
  ["one list", `- ${sentence}\n`.repeat(10_000)],
])("%s of 200 KB is cut into small parts", (_name, text) => {
  const parts = splitMarkdown(text);
  expect(parts.join("")).toBe(text);
  expect(parts.every((part) => part.length < 35_000 && part.isWellFormed())).toBe(true);
});

test("a table that is cut repeats its head", () => {
  const parts = splitMarkdown(`| a | b |\n| - | - |\n${"| 1 | 2 |\n".repeat(5000)}`);
  const rows = parts.flatMap((part) => Lexer.lex(part).flatMap((token) => (token.type === "table" ? token.rows : [])));
  expect(parts.length).toBeGreaterThan(1);
  expect(rows).toHaveLength(5000);
});

test.each([1, 300])("a link finds a definition that arrives %i paragraphs later", (count) => {
  const text = `See [the guide][Tax Guide] and [1].\n\n${`${sentence}\n\n`.repeat(count)}`;
  const { container, rerender } = render(<Markdown text={text} />);
  rerender(<Markdown text={`${text}[tax guide]: https://example.com/a\n[1]: https://example.com/b`} />);
  expect([...container.querySelectorAll("a")].map(({ href }) => href)).toEqual([
    "https://example.com/a",
    "https://example.com/b",
  ]);
  expect(container.textContent).not.toContain("example.com");
});
