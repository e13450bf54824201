import type { TFunction } from "i18next";
import type { Amount } from "@/bridge/generated/usage";
import { formatCompact, formatMoney } from "@/i18n";

/** What the charts draw. */
export type Measure = "cost" | "tokens";

export function sizeOf(amount: Amount, measure: Measure): number {
  return measure === "cost" ? amount.costUsd : amount.tokens;
}

export function formatSize(size: number, measure: Measure): string {
  return measure === "cost" ? formatMoney(size) : formatCompact(size);
}

/** A cost with no price behind it reads as unknown, never as free. `t` reads the "usage" texts. */
export function formatAmount(t: TFunction, amount: Amount, measure: Measure): string {
  const text = formatSize(sizeOf(amount, measure), measure);
  if (measure === "tokens" || !amount.unpriced) return text;
  return amount.costUsd > 0 ? t("partly", { cost: text }) : t("unknown");
}

/** The smallest round number that is at least `size`, for the top of an axis. */
export function axisTop(size: number): number {
  if (size <= 0) return 1;
  const unit = 10 ** Math.floor(Math.log10(size));
  return unit * ([1, 2, 4, 6, 8].find((step) => step * unit >= size) ?? 10);
}
