/** Finds what the user searched for, whatever its case and spacing. */
export function wordsPattern(query: string): RegExp | undefined {
  const words = query.match(/\S+/g)?.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return words && new RegExp(words.join("\\s+"), "giu");
}

const mostRanges = 500;

/** Where the pattern occurs in the text under a node, even across changes of style. */
export function rangesOf(root: Node, pattern: RegExp): Range[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const pieces: { node: Node; start: number }[] = [];
  let text = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    pieces.push({ node, start: text.length });
    text += node.textContent;
  }

  const ranges: Range[] = [];
  for (const { index, 0: found } of text.matchAll(pattern)) {
    const from = pieces.findLast(({ start }) => start <= index);
    const to = pieces.findLast(({ start }) => start < index + found.length);
    if (!from || !to || ranges.length === mostRanges) break;
    const range = new Range();
    range.setStart(from.node, index - from.start);
    range.setEnd(to.node, index + found.length - to.start);
    ranges.push(range);
  }
  return ranges;
}
