import { ChartColumn, Download } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Usage, useQuery } from "@/bridge";
import type { Amount, Month, Period, Report } from "@/bridge/generated/usage";
import { baseName, formatCompact, formatMoney, formatNumber, modelName } from "@/i18n";
import { openChat } from "@/state/navigation";
import {
  Button,
  Card,
  EmptyState,
  ErrorNotice,
  Loading,
  Notice,
  Pending,
  Screen,
  Section,
  Segmented,
  Select,
  toast,
  toastError,
} from "@/ui";
import { BudgetSection, limitId, warningId } from "./BudgetSection";
import { DayChart } from "./DayChart";
import { formatAmount, type Measure } from "./measure";
import { PlanSection } from "./PlanSection";
import { ShareChart } from "./ShareChart";

const periods: Period[] = ["days30", "month", "days90", "year"];
const measures: Measure[] = ["cost", "tokens"];

export function UsageScreen() {
  const { t } = useTranslation("usage");
  const [period, setPeriod] = useState<Period>("days30");
  const {
    latest: report,
    loading,
    error,
    reload,
  } = useQuery(() => Usage.GetReport(period), [period], ["usage.changed"]);
  const { data: month } = useQuery(Usage.GetMonth, [], ["usage.changed"]);

  async function exportCsv() {
    const path = await Usage.Export(period, t("export"));
    if (path) toast(t("exported", { name: baseName(path) }));
  }

  const actions = (
    <>
      {report && loading && <Pending />}
      <Select
        label={t("period.label")}
        value={period}
        onChange={setPeriod}
        options={periods.map((value) => ({ value, label: t(`period.${value}`) }))}
      />
      <Button icon={Download} disabled={!report?.models.length} onClick={() => exportCsv().catch(toastError)}>
        {t("export")}
      </Button>
    </>
  );
  return (
    <Screen title={t("title")} description={t("description")} actions={actions}>
      {month && <BudgetNotice month={month} />}
      {month && month.plan.length > 0 && <PlanSection limits={month.plan} />}
      <ErrorNotice error={error} onRetry={reload} />
      {report ? <Charts report={report} /> : !error && <Loading label={t("adding")} />}
      {report && month && <BudgetSection month={month} />}
    </Screen>
  );
}

function BudgetNotice({ month: { stopped, warning, budget } }: { month: Month }) {
  const { t } = useTranslation("usage");
  if (!stopped && !warning) return null;
  const change = (
    <Button size="sm" onClick={() => document.getElementById(stopped ? limitId : warningId)?.focus()}>
      {t("budget.change")}
    </Button>
  );
  const amount = formatMoney(stopped ? budget.limitUsd : budget.warnUsd);
  return (
    <Notice tone="attention" actions={change}>
      {t(stopped ? "budget.stopped" : "budget.warning", { amount })}
    </Notice>
  );
}

function Charts({ report }: { report: Report }) {
  const { t } = useTranslation("usage");
  const [measure, setMeasure] = useState<Measure>("cost");
  if (report.models.length === 0) {
    return (
      <Card>
        <EmptyState icon={ChartColumn} title={t("empty.title")} description={t("empty.description")} />
      </Card>
    );
  }
  const choice = (
    <Segmented
      label={t("measure.label")}
      value={measure}
      onChange={setMeasure}
      options={measures.map((value) => ({ value, label: t(`measure.${value}`) }))}
    />
  );
  return (
    <div className="@container flex flex-col gap-7">
      <div className="flex flex-col gap-2">
        <Totals total={report.total} />
        <p className="text-ink-faint text-xs">{t("explanation")}</p>
      </div>
      {report.total.unpriced && <Notice>{t("unpriced")}</Notice>}
      <Section plain title={t("byDay")} actions={choice}>
        <DayChart days={report.days} measure={measure} />
      </Section>
      <div className="grid @xl:grid-cols-2 gap-x-4 gap-y-7 *:min-w-0">
        <ShareChart
          title={t("byModel")}
          shares={report.models}
          measure={measure}
          name={({ label }) => modelName(label)}
        />
        <ShareChart
          title={t("byFolder")}
          shares={report.folders}
          measure={measure}
          name={({ label }) => baseName(label) || t("deleted")}
        />
      </div>
      <ShareChart
        title={t("byChat")}
        shares={report.chats}
        measure={measure}
        name={({ key, label }) => label || t(key ? "untitled" : "deleted")}
        onOpen={openChat}
      />
    </div>
  );
}

function Totals({ total }: { total: Amount }) {
  const { t } = useTranslation("usage");
  const input = formatCompact(total.inputTokens);
  const output = formatCompact(total.outputTokens);
  const figures = [
    { name: "cost", value: formatAmount(t, total, "cost") },
    { name: "tokens", value: formatCompact(total.tokens), detail: t("tokensDetail", { input, output }) },
    {
      name: "cacheReads",
      value: formatCompact(total.cacheReadTokens),
      detail: t("cacheDetail", { written: formatCompact(total.cacheWriteTokens) }),
    },
    { name: "webSearches", value: formatNumber(total.webSearches) },
  ];
  return (
    <dl className="grid @xl:grid-cols-4 grid-cols-2 gap-3">
      {figures.map(({ name, value, detail }) => (
        <Card key={name} className="px-4 py-3">
          <dt className="text-ink-faint">{t(name)}</dt>
          <dd className="font-semibold text-xl tabular-nums tracking-tight">{value}</dd>
          {detail && <dd className="text-ink-faint text-xs">{detail}</dd>}
        </Card>
      ))}
    </dl>
  );
}
