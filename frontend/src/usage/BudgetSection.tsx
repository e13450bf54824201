import { useTranslation } from "react-i18next";
import { inTurn, Usage } from "@/bridge";
import type { Budget, Month } from "@/bridge/generated/usage";
import { formatMoney } from "@/i18n";
import { InfoRow, Input, isEnter, Section, Switch, toastError } from "@/ui";

const saving = inTurn();

/** The ids of the two amounts' fields. */
export const warningId = "budget-warning";
export const limitId = "budget-limit";

export function BudgetSection({ month }: { month: Month }) {
  const { t } = useTranslation("usage");
  const { budget } = month;

  // Leaving an amount by clicking a switch makes two changes at once; each builds on the last.
  function change(part: Partial<Budget>) {
    saving(async () => {
      const current = await Usage.GetMonth();
      await Usage.SetBudget({ ...current.budget, ...part });
    }).catch(toastError);
  }

  return (
    <Section title={t("budget.title")} description={t("budget.spent", { cost: formatMoney(month.costUsd) })}>
      <InfoRow title={t("budget.warn")} description={t("budget.warnHint")}>
        <Dollars
          id={warningId}
          label={t("budget.warnAmount")}
          value={budget.warnUsd}
          onChange={(warnUsd) => change({ warnUsd })}
        />
        <Switch label={t("budget.warn")} checked={budget.warn} onChange={(warn) => change({ warn })} />
      </InfoRow>
      <InfoRow title={t("budget.limit")} description={t("budget.limitHint")}>
        <Dollars
          id={limitId}
          label={t("budget.limitAmount")}
          value={budget.limitUsd}
          onChange={(limitUsd) => change({ limitUsd })}
        />
        <Switch label={t("budget.limit")} checked={budget.limit} onChange={(limit) => change({ limit })} />
      </InfoRow>
    </Section>
  );
}

interface DollarsProps {
  id: string;
  label: string;
  value: number;
  onChange: (value: number) => void;
}

function Dollars({ id, label, value, onChange }: DollarsProps) {
  function commit(input: HTMLInputElement) {
    const typed = input.valueAsNumber;
    input.valueAsNumber = value; // what was saved comes back as a new value
    if (typed !== value) onChange(typed || 0);
  }
  return (
    <div className="relative mr-2">
      <span className="pointer-events-none absolute top-1.5 left-2.5 text-ink-faint">$</span>
      <Input
        key={value}
        id={id}
        type="number"
        step="any"
        aria-label={label}
        defaultValue={value}
        className="w-24 pl-6 tabular-nums [&::-webkit-inner-spin-button]:appearance-none"
        onBlur={(event) => commit(event.currentTarget)}
        onKeyDown={(event) => isEnter(event) && commit(event.currentTarget)}
      />
    </div>
  );
}
