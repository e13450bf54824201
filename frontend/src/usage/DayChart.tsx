import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Day } from "@/bridge/generated/usage";
import { formatDate } from "@/i18n";
import { Card, cn } from "@/ui";
import { axisTop, formatAmount, formatSize, type Measure, sizeOf } from "./measure";

const shortDate = (day?: Day) => day && formatDate(day.noonMs, { month: "short", day: "numeric" });

/** A bar for each day. A screen reader gets the same figures as a table. */
export function DayChart({ days, measure }: { days: Day[]; measure: Measure }) {
  const { t } = useTranslation("usage");
  const [pointed, setPointed] = useState<Day>();
  const top = axisTop(Math.max(...days.map(({ amount }) => sizeOf(amount, measure))));
  const shown = pointed ?? days.at(-1);
  return (
    <Card className="relative p-4">
      <div aria-hidden className="grid grid-cols-[auto_1fr] gap-x-3 text-ink-faint text-xs tabular-nums">
        <p className="col-span-2 mb-4 text-sm">
          {shown && formatDate(shown.noonMs)}
          <span className="ml-2 font-medium text-ink">{shown && formatAmount(t, shown.amount, measure)}</span>
        </p>
        <div className="-my-2 flex flex-col justify-between text-right">
          {[top, top / 2, 0].map((size) => (
            <span key={size}>{formatSize(size, measure)}</span>
          ))}
        </div>
        <div className="relative flex h-36 min-w-0 border-y" onPointerLeave={() => setPointed(undefined)}>
          <div className="absolute inset-x-0 top-1/2 border-t" />
          {days.map((day) => (
            <div
              key={day.noonMs}
              onPointerEnter={() => setPointed(day)}
              className={cn("relative flex min-w-0 flex-1 items-end justify-center", day === pointed && "bg-hover")}
            >
              <div
                className={cn("w-3/4 max-w-10 rounded-t-xs bg-accent", sizeOf(day.amount, measure) > 0 && "min-h-0.5")}
                style={{ height: `${(sizeOf(day.amount, measure) / top) * 100}%` }}
              />
            </div>
          ))}
        </div>
        <div className={cn("col-start-2 mt-1.5 flex", days.length > 7 ? "justify-between" : "justify-around")}>
          {(days.length > 7 ? [days[0], days[days.length >> 1], days.at(-1)] : days).map((day) => (
            <span key={day?.noonMs}>{shortDate(day)}</span>
          ))}
        </div>
      </div>
      <div className="sr-only">
        <table aria-label={t("byDay")}>
          <thead>
            <tr>
              <th>{t("day")}</th>
              <th>{t(`measure.${measure}`)}</th>
            </tr>
          </thead>
          <tbody>
            {days
              .filter(({ amount }) => amount.tokens > 0)
              .map((day) => (
                <tr key={day.noonMs}>
                  <td>{formatDate(day.noonMs)}</td>
                  <td>{formatAmount(t, day.amount, measure)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
