import { TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Usage, useQuery } from "@/bridge";
import { formatMoney } from "@/i18n";
import { openScreen } from "@/state/navigation";

/** Stands below the composer once this month's cost has passed the user's warning or limit. */
export function BudgetWarning() {
  const { t } = useTranslation("usage");
  const { data: month } = useQuery(Usage.GetMonth, [], ["usage.changed"]);
  if (!month?.warning && !month?.stopped) return null;
  return (
    <button
      type="button"
      onClick={() => openScreen("usage")}
      className="flex h-6 shrink-0 items-center gap-1 rounded font-medium text-attention-ink"
    >
      <TriangleAlert className="size-3" />
      {t(month.stopped ? "budget.stoppedShort" : "budget.warningShort", { cost: formatMoney(month.costUsd) })}
    </button>
  );
}
