/** The stretch of a line that differs from its counterpart. */
export type Stretch = readonly [start: number, end: number];

const word = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}_]+|./gsu;
const longestLine = 4000;

/**
 * Finds what differs between a removed line and the added line that replaces it: everything between
 * the words they start and end with. Lines with nothing in common have no such stretch.
 */
export function wordChanges(before: string, after: string): [Stretch, Stretch] | undefined {
  if (before.length + after.length > longestLine) return undefined;
  const from = before.match(word) ?? [];
  const to = after.match(word) ?? [];
  const shortest = Math.min(from.length, to.length);

  let head = 0;
  while (head < shortest && from[head] === to[head]) head++;
  let tail = 0;
  while (head + tail < shortest && from.at(-1 - tail) === to.at(-1 - tail)) tail++;

  const start = from.slice(0, head).join("");
  const end = from.slice(from.length - tail).join("");
  if ((start + end).trim() === "") return undefined;
  return [
    [start.length, before.length - end.length],
    [start.length, after.length - end.length],
  ];
}
