/** Finds any of a search's words, whatever their case. */
export function wordsPattern(query: string): RegExp | undefined {
  const words = query.match(/[^\s"]+/g)?.toSorted((a, b) => b.length - a.length);
  return words && new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "giu");
}

const mostRanges = 500;

/** Where the pattern occurs in the text under an element. */
export function rangesOf(root: Node, pattern: RegExp): Range[] {
  const ranges: Range[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const match of node.textContent?.matchAll(pattern) ?? []) {
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      if (ranges.push(range) === mostRanges) return ranges;
    }
  }
  return ranges;
}
