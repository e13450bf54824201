function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Returns `next`, with every part that equals the same part of `last` taken from `last`, so that views can compare by identity. */
export function share<Value>(last: unknown, next: Value): Value {
  if (!isRecord(last) || !isRecord(next) || Array.isArray(last) !== Array.isArray(next)) return next;
  const entries = Object.entries(next).map(([key, value]) => [key, share(last[key], value)] as const);
  const same = entries.length === Object.keys(last).length && entries.every(([key, value]) => value === last[key]);
  if (same) return last as Value;
  return (Array.isArray(next) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as Value;
}
