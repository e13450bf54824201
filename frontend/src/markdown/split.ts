/** From this size a part ends at the next break between blocks. */
const softLimit = 2000;
/** From this size a part ends even inside a list, table or paragraph. Code is never cut. */
const hardLimit = 16_000;

const fenceMark = /^\s*(?:[-*+] |\d+[.)] )?(`{3,}(?=[^`]*$)|~{3,})/;
const tableRule = /^(?=.*\|)(?=.*-)[\s|:-]+$/;

function closesFence(line: string, fence: string): boolean {
  const mark = line.trim();
  return mark.startsWith(fence) && /^(`+|~+)$/.test(mark);
}

/** Where the line at `start` ends. Outside code, an endless line is broken after a space. */
function lineEnd(text: string, start: number, inCode: boolean): number {
  const end = text.indexOf("\n", start) + 1 || text.length;
  if (inCode || end - start <= hardLimit) return end;
  const piece = text.slice(start, start + hardLimit);
  return start + (piece.lastIndexOf(" ") + 1 || piece.search(/[\ud800-\udbff]?$/));
}

/**
 * Cuts Markdown into parts that render on their own, so that a long answer costs no more per frame
 * than a short one. Text added at the end changes only the last part. A table that is cut repeats
 * its head.
 */
export function splitMarkdown(text: string): string[] {
  if (text.length <= softLimit) return [text];
  const parts: string[] = [];
  let partStart = 0;
  let repeated = "";
  let tableHead = "";
  let fence = "";
  let previous = "";

  for (let start = 0; start < text.length; ) {
    const line = text.slice(start, lineEnd(text, start, fence !== ""));
    if (fence) {
      if (closesFence(line, fence)) fence = "";
    } else {
      const size = start - partStart;
      const afterBlank = previous.trim() === "";
      if (afterBlank) tableHead = "";
      const atMargin = /^\S/.test(line);
      if (size >= 2 * hardLimit || (atMargin && size >= (afterBlank ? softLimit : hardLimit))) {
        parts.push(repeated + text.slice(partStart, start));
        partStart = start;
        repeated = tableHead;
      }
      if (!tableHead && tableRule.test(line)) tableHead = previous + line;
      fence = fenceMark.exec(line)?.[1] ?? "";
    }
    previous = line;
    start += line.length;
  }
  return [...parts, repeated + text.slice(partStart)];
}

/** Returns a splitter for a text that grows: it reads again only the last part of what it has seen. */
export function growingSplitter(): (text: string) => string[] {
  let seen = "";
  let parts = [""];
  return (text) => {
    parts = text.startsWith(seen)
      ? [...parts.slice(0, -1), ...splitMarkdown(parts.at(-1) + text.slice(seen.length))]
      : splitMarkdown(text);
    seen = text;
    return parts;
  };
}
