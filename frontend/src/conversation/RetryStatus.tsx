import { RefreshCw } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Retry } from "@/bridge/generated/chat";
import { useNow } from "@/ui";

/** Why a request failed and when it is made again. `who` names a subagent whose card is out of sight. */
export function RetryStatus({ retry, who }: { retry: Retry; who?: string }) {
  const { t } = useTranslation("conversation");
  const seconds = Math.ceil((retry.atMs - Math.max(useNow(), Date.now())) / 1000);
  const { attempt, maxRetries } = retry;
  return (
    <div role="status" className="flex gap-2 py-1 text-ink-soft">
      <RefreshCw className="mt-0.5 text-accent-ink" />
      <p className="min-w-0 wrap-anywhere">
        {who && <span className="font-medium">{t("retry.who", { who })} </span>}
        {t([`retry.because.${retry.category}`, "retry.because.unknown"])} {t("retry.again")}
        {/* A screen reader would otherwise repeat the line every second. */}
        <span aria-hidden className="tabular-nums">
          {seconds > 0 ? t("retry.in", { seconds }) : "…"}
        </span>{" "}
        <span className="whitespace-nowrap text-ink-faint tabular-nums">
          {t(attempt > maxRetries ? "retry.attempt" : "retry.attemptOf", { attempt, maxRetries })}
        </span>
      </p>
    </div>
  );
}
