import type { TFunction } from "i18next";
import { Ban, Check, type LucideIcon, Minus, ShieldAlert, ShieldCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Decision } from "@/bridge/generated/timeline";
import { cn } from "@/ui";

const icons: Record<string, LucideIcon> = { deny: Ban, withdrawn: Minus, sandbox: ShieldCheck };

/** What the user decided, as a sentence. */
export function describeDecision(t: TFunction, { kind, choice, subject }: Decision): string {
  return t([`decisions.${kind}.${choice}`, `decisions.any.${choice}`], { subject });
}

export function DecisionIcon({ decision, className }: { decision: Decision; className?: string }) {
  const left = decision.kind === "escape" && decision.choice === "allow";
  const Icon = left ? ShieldAlert : (icons[decision.choice] ?? Check);
  return <Icon className={cn(left ? "text-danger-ink" : "text-ink-faint", className)} />;
}

/** A past decision, under the item it was about. */
export function DecisionNote({ decision }: { decision: Decision }) {
  const { t } = useTranslation("approvals");
  return (
    <p className="mb-1 flex gap-1 pl-6 text-ink-faint text-xs">
      <DecisionIcon decision={decision} className="mt-px size-3.5" />
      <span className="min-w-0 wrap-anywhere">
        {describeDecision(t, decision)}
        {decision.note && (
          <>
            {" · "}
            <q>{decision.note.replaceAll("\n", "; ")}</q>
          </>
        )}
      </span>
    </p>
  );
}
