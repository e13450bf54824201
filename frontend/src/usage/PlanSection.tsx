import { useTranslation } from "react-i18next";
import type { PlanLimit } from "@/bridge/generated/usage";
import { formatDateTime, formatPercent } from "@/i18n";
import { Badge, InfoRow, Progress, Section } from "@/ui";

/** A subscription's limits, as the engine last reported them. */
export function PlanSection({ limits }: { limits: PlanLimit[] }) {
  const { t } = useTranslation("usage");
  return (
    <Section title={t("plan.title")}>
      {limits.map(({ kind, status, utilization, resetsAtMs }) => {
        const name = t([`plan.kinds.${kind}`, "plan.kinds.other"]);
        const tight = status !== "allowed";
        return (
          <InfoRow
            key={kind}
            title={name}
            description={resetsAtMs && t("plan.resets", { when: formatDateTime(resetsAtMs) })}
          >
            {utilization !== undefined && (
              <>
                <Progress label={name} value={utilization} tone={tight ? "attention" : "accent"} className="w-24" />
                <span className="tabular-nums">{formatPercent(utilization)}</span>
              </>
            )}
            <Badge tone={tight ? "attention" : "neutral"}>{t([`plan.status.${status}`, "unknown"])}</Badge>
          </InfoRow>
        );
      })}
    </Section>
  );
}
