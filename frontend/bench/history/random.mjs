// Seeded randomness (mulberry32).
import { seed } from "./options.mjs";

let state = seed | 0;
export function random() {
  state = (state + 0x6d2b79f5) | 0;
  let t = Math.imul(state ^ (state >>> 15), state | 1);
  t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
  return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
}
export const int = (min, max) => min + Math.floor(random() * (max - min + 1));
export const chance = (p) => random() < p;
export const pick = (items) => items[int(0, items.length - 1)];
export const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
export const hex = (n) => times(n, () => int(0, 15).toString(16)).join("");
export const uuid = () => `${hex(8)}-${hex(4)}-4${hex(3)}-${pick("89ab")}${hex(3)}-${hex(12)}`;
export const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Returns a function that draws items[rank] with a probability proportional to 1 / (rank + 1). */
export function zipf(items) {
  let total = 0;
  const cumulative = Float64Array.from(items, (_, rank) => (total += 1 / (rank + 1)));
  return () => {
    const target = random() * total;
    let [low, high] = [0, items.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (cumulative[middle] < target) low = middle + 1;
      else high = middle;
    }
    return items[low];
  };
}
