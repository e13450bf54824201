import { Download, Pause } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Setup } from "@/bridge";
import type { Status } from "@/bridge/generated/install";
import { errorCode, formatBytes } from "@/i18n";
import { Button, ErrorNotice, Notice, Progress, useAttempt } from "@/ui";

/** The ways to get an engine, or a better one: download, choose a file, look again. */
export function EngineControls({ engine }: { engine: Status }) {
  const { t } = useTranslation("setup");
  const attempt = useAttempt();
  const { running, receivedBytes, totalBytes, problem } = engine.download;
  // DESKHAND_CLI outranks anything that these buttons could bring.
  const open = engine.origin !== "variable";
  const wanted = open && !running && engine.version !== engine.pinned;
  const error = attempt.error ?? problem ?? engine.problem;
  const phase = !running ? "paused" : receivedBytes < totalBytes ? "downloading" : "verifying";
  const main = engine.ready ? { className: "self-start" } : ({ size: "lg" } as const);
  return (
    <div className="flex flex-col gap-3">
      {!running && errorCode(error) !== "setup:engineMissing" && <ErrorNotice error={error} />}
      {(running || (wanted && receivedBytes > 0)) && (
        <div className="flex flex-col gap-1.5">
          <Progress label={t("engine.progressLabel")} value={receivedBytes} max={totalBytes} />
          <p className="flex justify-between gap-3 text-ink-faint tabular-nums">
            <span>{t(`engine.${phase}`)}</span>
            <span>
              {t("engine.progress", { received: formatBytes(receivedBytes), total: formatBytes(totalBytes) })}
            </span>
          </p>
        </div>
      )}
      {/* One button for both, so that it keeps the focus. */}
      {(running || wanted) && (
        <Button
          {...main}
          variant={running ? "secondary" : "primary"}
          icon={running ? Pause : Download}
          onClick={() => attempt.run(running ? Setup.CancelDownload : Setup.DownloadEngine)}
        >
          {t(running ? "engine.pause" : receivedBytes > 0 ? "engine.resume" : "engine.download", {
            size: formatBytes(totalBytes),
          })}
        </Button>
      )}
      {!running && (
        <div className="flex flex-wrap items-center gap-2">
          {!engine.ready && <p className="mr-auto text-ink-soft">{t("engine.haveIt")}</p>}
          {open && (
            <Button size="sm" onClick={() => attempt.run(() => Setup.ChooseEngine(t("engine.chooseTitle")))}>
              {t("engine.choose")}
            </Button>
          )}
          {engine.origin === "chosen" && (
            <Button size="sm" onClick={() => attempt.run(Setup.ForgetChosenEngine)}>
              {t("engine.forget")}
            </Button>
          )}
          {!engine.ready && (
            <Button size="sm" busy={attempt.busy} onClick={() => attempt.run(Setup.SearchEngine)}>
              {t("engine.searchAgain")}
            </Button>
          )}
        </div>
      )}
      {errorCode(attempt.error) === "setup:engineMissing" && <Notice role="status">{t("engine.notFound")}</Notice>}
    </div>
  );
}
