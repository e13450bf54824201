import type { TFunction } from "i18next";
import { Ban, Check, type LucideIcon, Minus, ShieldAlert, ShieldCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Decision } from "@/bridge/generated/timeline";
import { baseName } from "@/i18n";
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

/** Tells apart the decisions under a folded run of steps. The other kinds' sentences need no help. */
function subjectOf({ kind, subject }: Decision): string | undefined {
  if (kind === "edit" || kind === "read") return baseName(subject);
  return ["escape", "command", "fetch", "mcp", "tool"].includes(kind) ? subject : undefined;
}

/** A past decision, under the item it was about. */
export function DecisionNote({ decision }: { decision: Decision }) {
  const { t } = useTranslation("approvals");
  const subject = subjectOf(decision);
  return (
    <p className="flex gap-1.5 text-ink-faint text-xs">
      <DecisionIcon decision={decision} className="mt-px size-3.5" />
      <span className="min-w-0 wrap-anywhere">
        {describeDecision(t, decision)}
        {subject && <bdi className="ml-1 inline-block max-w-64 truncate align-bottom">· {subject}</bdi>}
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
