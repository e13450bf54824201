import { useTranslation } from "react-i18next";
import { Chats, Safety, useQuery } from "@/bridge";
import type { State } from "@/bridge/generated/sandbox";
import { Button, Code, CopyButton, Disclosure, ErrorNotice, useAttempt } from "@/ui";

/** Why the sandbox cannot start, and the way to get it going. */
export function SandboxFix({ chatId, state: { cause = "other", reason } }: { chatId: string; state: State }) {
  const { t } = useTranslation("sandbox");
  const { data: fix } = useQuery(() => Safety.GetFix(cause), [cause]);
  const { busy, error, run } = useAttempt();
  const retry = () => Chats.Retry(chatId);

  const line = fix?.line;
  const script = line && (
    <div>
      <div className="flex items-center justify-between gap-2 text-ink-faint text-xs">
        {t("fix.script")}
        <CopyButton text={line} />
      </div>
      <Code>{line}</Code>
    </div>
  );
  return (
    <>
      <p>{t(`fix.${cause}`)}</p>
      {!fix?.runnable && script}
      <div className="flex gap-2">
        {fix?.runnable && (
          <Button variant="primary" busy={busy} onClick={() => run(() => Safety.Repair(cause).then(retry))}>
            {t("fix.run")}
          </Button>
        )}
        <Button disabled={busy} onClick={() => run(retry)}>
          {t("fix.check")}
        </Button>
      </div>
      <ErrorNotice error={error} />
      {reason && (
        <Disclosure label={t("ui:details")}>
          {fix?.runnable && script}
          <p className="mt-2 text-ink-soft text-xs wrap-anywhere">{reason}</p>
        </Disclosure>
      )}
    </>
  );
}
