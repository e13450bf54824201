import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Share } from "@/bridge/generated/usage";
import { Button, Card, Section } from "@/ui";
import { formatAmount, type Measure, sizeOf } from "./measure";

const foldedCount = 5;

interface ShareChartProps {
  title: string;
  shares: Share[];
  measure: Measure;
  name: (share: Share) => string;
  onOpen?: (key: string) => void;
}

/** A bar for each model, folder or chat, the largest first. */
export function ShareChart({ title, shares, measure, name, onOpen }: ShareChartProps) {
  const { t } = useTranslation("usage");
  const [unfolded, setUnfolded] = useState(false);
  const size = (share: Share) => sizeOf(share.amount, measure);
  const ranked = shares.toSorted((a, b) => size(b) - size(a));
  const largest = Math.max(...shares.map(size)) || 1;
  return (
    <Section plain title={title}>
      <Card className="flex-1 p-4">
        <ul className="flex flex-col gap-3">
          {ranked.slice(0, unfolded ? undefined : foldedCount).map((share) => (
            <li key={share.key}>
              <div className="flex justify-between gap-4">
                {onOpen && share.key ? (
                  <button type="button" className="truncate rounded hover:underline" onClick={() => onOpen(share.key)}>
                    {name(share)}
                  </button>
                ) : (
                  <span className="truncate" title={share.label}>
                    {name(share)}
                  </span>
                )}
                <span className="shrink-0 text-ink-soft tabular-nums">{formatAmount(t, share.amount, measure)}</span>
              </div>
              <div className="mt-1 h-1.5 rounded-full bg-hover">
                <div className="h-full rounded-full bg-accent" style={{ width: `${(size(share) / largest) * 100}%` }} />
              </div>
            </li>
          ))}
        </ul>
        {!unfolded && shares.length > foldedCount && (
          <Button variant="ghost" size="sm" className="mt-2 -mb-1 -ml-2.5" onClick={() => setUnfolded(true)}>
            {t("more", { count: shares.length - foldedCount })}
          </Button>
        )}
      </Card>
    </Section>
  );
}
