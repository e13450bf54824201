function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase();
}

/** The entries whose name holds every word of the query, whatever its case and accents. Those that start with it come first. */
export function matching<Entry>(entries: readonly Entry[], query: string, nameOf: (entry: Entry) => string): Entry[] {
  const wanted = fold(query).trim();
  if (!wanted) return [...entries];
  const words = wanted.split(/\s+/);
  const starting: Entry[] = [];
  const holding: Entry[] = [];
  for (const entry of entries) {
    const name = fold(nameOf(entry));
    if (name.startsWith(wanted)) starting.push(entry);
    else if (words.every((word) => name.includes(word))) holding.push(entry);
  }
  return [...starting, ...holding];
}
