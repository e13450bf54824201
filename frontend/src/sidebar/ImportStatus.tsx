import { useState } from "react";
import { useTranslation } from "react-i18next";
import { errorMessage, formatPercent } from "@/i18n";
import { useChats } from "@/state/chats";
import { Button, Notice, Progress, useElapsed } from "@/ui";

const noticeableMs = 400;

function Indexing({ done, total }: { done: number; total: number }) {
  const { t } = useTranslation("sidebar");
  if (!useElapsed(noticeableMs)) return null;
  return (
    <div className="border-t px-4.5 py-2.5">
      <div aria-hidden className="mb-1.5 flex justify-between gap-2 text-ink-faint text-xs">
        <span className="truncate">{t("import.progress")}</span>
        <span className="tabular-nums">{formatPercent(done / total)}</span>
      </div>
      <Progress label={t("import.progress")} value={done} max={total} />
    </div>
  );
}

/** The progress of an import, and anything that went wrong with the history. */
export function ImportStatus() {
  const { t } = useTranslation("sidebar");
  const status = useChats((state) => state.status);
  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  if (!status) return null;
  const { done, total } = status;
  const problem = status.problem && errorMessage(status.problem);
  const dismiss = (what: string) => (
    <Button size="sm" onClick={() => setDismissed([...dismissed, what])}>
      {t("ui:dismiss")}
    </Button>
  );
  return (
    <>
      {problem && !dismissed.includes(problem) && (
        <Notice role="alert" tone="attention" className="m-2" title={problem} actions={dismiss(problem)}>
          {status.problem?.detail}
        </Notice>
      )}
      {total > 0 && <Indexing done={done} total={total} />}
    </>
  );
}
