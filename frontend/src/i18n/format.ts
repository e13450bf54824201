import i18next from "i18next";

const second = 1000;
const minute = 60 * second;
const hour = 60 * minute;
const day = 24 * hour;

/** The app's language, with the computer's regional habits when it speaks the same one. */
function locale(): string {
  const language = i18next.language ?? "en";
  return navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;
}

/** Building an Intl formatter costs far more than using one, so each is built once. */
function cached<Options, Formatter>(Build: new (locale: string, options: Options) => Formatter) {
  const built = new Map<string, Formatter>();
  return (options: Options): Formatter => {
    const key = i18next.language + JSON.stringify(options);
    const formatter = built.get(key) ?? new Build(locale(), options);
    built.set(key, formatter);
    return formatter;
  };
}

const numbers = cached<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);
const dates = cached<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);
const relatives = cached<Intl.RelativeTimeFormatOptions, Intl.RelativeTimeFormat>(Intl.RelativeTimeFormat);
const lists = cached<Intl.ListFormatOptions, Intl.ListFormat>(Intl.ListFormat);

/** "12,345" */
export function formatNumber(value: number, options: Intl.NumberFormatOptions = {}): string {
  return numbers(options).format(value);
}

/** "12K" */
export function formatCompact(value: number): string {
  return formatNumber(value, { notation: "compact" });
}

/** "9,000" for 12,345 tokens: roughly as many words, which people can picture. */
export function formatWords(tokens: number): string {
  return formatNumber(Math.ceil(tokens * 0.75), { maximumSignificantDigits: 2 });
}

/** "42%" for 0.42 */
export function formatPercent(fraction: number): string {
  return formatNumber(fraction, { style: "percent" });
}

/** "$1.20". An amount under a cent keeps two digits, so that it never reads as free. */
export function formatMoney(dollars: number): string {
  const precision = dollars > 0 && dollars < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return formatNumber(dollars, { style: "currency", currency: "USD", ...precision });
}

const byteUnits = ["byte", "kilobyte", "megabyte", "gigabyte", "terabyte"];

/** "1.2 MB" */
export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), byteUnits.length - 1);
  return formatNumber(bytes / 1000 ** power, {
    style: "unit",
    unit: byteUnits[power],
    unitDisplay: power === 0 ? "long" : "short",
    maximumFractionDigits: 1,
  });
}

/** "0.4s", "12s", "3m 5s", "1h 20m" */
export function formatDuration(ms: number): string {
  const part = (value: number, unit: string) =>
    formatNumber(value, { style: "unit", unit, unitDisplay: "narrow", maximumFractionDigits: 1 });
  if (ms < second) return part(ms > 0 ? Math.max(ms / second, 0.1) : 0, "second");
  const seconds = part(Math.floor((ms % minute) / second), "second");
  if (ms < minute) return seconds;
  const minutes = part(Math.floor((ms % hour) / minute), "minute");
  return ms < hour ? `${minutes} ${seconds}` : `${part(Math.floor(ms / hour), "hour")} ${minutes}`;
}

/** "Jan 2, 2027" */
export function formatDate(ms: number, options: Intl.DateTimeFormatOptions = { dateStyle: "medium" }): string {
  return dates(options).format(ms);
}

/** "2:05 PM" */
export function formatTime(ms: number): string {
  return formatDate(ms, { timeStyle: "short" });
}

/** "Jan 2, 2027, 2:05 PM" */
export function formatDateTime(ms: number): string {
  return formatDate(ms, { dateStyle: "medium", timeStyle: "short" });
}

/** "5 minutes ago", "yesterday", and the date from a week away. */
export function formatRelative(ms: number, nowMs = Date.now()): string {
  const distance = Math.abs(ms - nowMs);
  const words = relatives({ numeric: "auto" });
  if (distance < minute) return words.format(0, "second");
  if (distance < hour) return words.format(Math.trunc((ms - nowMs) / minute), "minute");
  if (distance < day) return words.format(Math.trunc((ms - nowMs) / hour), "hour");
  const midnight = (at: number) => new Date(at).setHours(0, 0, 0, 0);
  if (distance < 7 * day) return words.format(Math.round((midnight(ms) - midnight(nowMs)) / day), "day");
  return formatDate(ms);
}

/** "a, b, and c" */
export function formatList(parts: readonly string[], options: Intl.ListFormatOptions = {}): string {
  return lists(options).format(parts);
}

/** The last part of a path from any system. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** Where an address really leads, with look-alike letters spelled out. One with no host stays whole. */
export function hostOf(address: string): string {
  try {
    return new URL(address).host || address;
  } catch {
    return address;
  }
}

/** The start of the day that lies `days` before a time, whatever the clocks did in between. */
export function startOfDay(ms: number, days = 0): number {
  const date = new Date(ms);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() - days).getTime();
}

/** "Opus 5.6" for "claude-opus-5-6". An id of any other shape stays as it is. */
export function modelName(id: string): string {
  const [, family, version] = id.match(/^claude-([a-z]+)-(\d+(?:-\d{1,2})?)(?:-\d{8})?$/) ?? [];
  return family && version ? `${family.charAt(0).toUpperCase()}${family.slice(1)} ${version.replace("-", ".")}` : id;
}
