import type { Model } from "@/bridge/generated/claude";

/** How CLI 2.1.358 ends a model's description: " · $4/$20 per Mtok", the prices of reading and writing, then any higher ones. */
const price = / · \$[\d.]+\/\$([\d.]+) per Mtok(.*)$/;

/** A model's description with its price taken out, and that price as a multiple of another's. Without both it stays whole. */
export function comparePrice(
  { description }: Model,
  usual?: Model,
): { text: string; times?: number; atLeast?: boolean } {
  const [, amount, higher] = price.exec(description) ?? [];
  const times = Number(amount) / Number(price.exec(usual?.description ?? "")?.[1]);
  return Number.isFinite(times)
    ? { text: description.replace(price, ""), times, atLeast: Boolean(higher) }
    : { text: description };
}
