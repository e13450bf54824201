import { TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Request } from "@/bridge/generated/approval";
import { cn } from "@/ui";

/** The reasons to look twice at a request. */
export function Cautions({ request }: { request: Request }) {
  const { t } = useTranslation("approvals");
  const hidden = (request.account?.command ?? request.shown)?.some((span) => span.hidden);
  const cautions = [...(request.cautions ?? []), ...(hidden ? ["hidden"] : [])];
  return cautions.map((caution) => (
    <p key={caution} className="flex gap-2">
      <TriangleAlert
        className={cn("mt-0.5", ["noSandbox", "excluded"].includes(caution) ? "text-danger-ink" : "text-attention-ink")}
      />
      {t(`cautions.${caution}`, { context: request.kind })}
    </p>
  ));
}
