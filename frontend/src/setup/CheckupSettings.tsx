import { CircleAlert, CircleCheck, RotateCw } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Checkup, Safety, useQuery } from "@/bridge";
import type { Part } from "@/bridge/generated/checkup";
import type { Status } from "@/bridge/generated/install";
import { errorCode, errorDetail, errorMessage } from "@/i18n";
import { openScreen } from "@/state/navigation";
import { useReadiness } from "@/state/readiness";
import { Badge, Button, Disclosure, ErrorNotice, InfoRow, Section, Spinner, toast, toastError, useAttempt } from "@/ui";
import { EngineControls } from "./EngineControls";
import { NetworkRows } from "./NetworkRows";

const parts: Part[] = ["engine", "sandbox", "keychain", "connection"];

export function CheckupSettings() {
  const { t } = useTranslation("setup");
  const engine = useReadiness((state) => state.engine);
  const [round, setRound] = useState(0);
  const again = () => setRound(round + 1);
  const copy = () => Checkup.CopyDiagnostics().then(() => toast(t("check.copied")), toastError);
  const action = (
    <Button icon={RotateCw} onClick={again}>
      {t("check.again")}
    </Button>
  );
  return (
    <>
      <Section title={t("check.title")} description={t("check.description")} actions={action}>
        {parts.map((part) => (
          <Check key={`${part} ${round} ${engine?.path}`} part={part} onFixed={again} />
        ))}
        <InfoRow title={t("check.diagnostics")} description={t("check.copyHint")}>
          <Button onClick={copy}>{t("check.copy")}</Button>
        </InfoRow>
      </Section>
      {engine && <EngineSection engine={engine} />}
      <Section title={t("network.title")} description={t("network.description")}>
        <NetworkRows />
      </Section>
    </>
  );
}

function Check({ part, onFixed }: { part: Part; onFixed: () => void }) {
  const { t } = useTranslation("setup");
  const { loading, error } = useQuery(
    () => Checkup.Check(part),
    [part],
    part === "connection" ? ["network.changed"] : [],
  );
  const install = useAttempt();
  const signInOnly = useReadiness(({ account }) => part === "connection" && account?.active === "claudeCode");
  const code = errorCode(error);
  const detail = error ? errorDetail(error) : "";
  const outcome = error ? errorMessage(error) : t(`check.ok.${signInOnly ? "signIn" : part}`);
  return (
    <fieldset aria-label={t(`check.${part}`)} className="flex min-w-0 items-start gap-3 px-4 py-3">
      <span className="mt-0.5">
        {loading ? (
          <Spinner className="text-ink-faint" />
        ) : error ? (
          <CircleAlert role="img" aria-label={t("check.failed")} className="text-attention-ink" />
        ) : (
          <CircleCheck role="img" aria-label={t("check.passed")} className="text-success-ink" />
        )}
      </span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <div className="font-medium">{t(`check.${part}`)}</div>
        <div aria-live="polite" className={error ? "text-ink-soft" : "text-ink-faint"}>
          {loading ? t("check.checking") : outcome}
        </div>
        {code?.startsWith("extensions:keychain") && <p className="text-ink-soft">{t("check.keychainFix")}</p>}
        {detail && (
          <Disclosure label={t("ui:details")} className="mt-1 text-xs">
            <pre className="whitespace-pre-wrap text-ink-soft">{detail}</pre>
          </Disclosure>
        )}
        <ErrorNotice error={install.error} className="mt-2" />
      </div>
      {code === "setup:sandboxToolsMissing" && (
        <Button
          variant="primary"
          busy={install.busy}
          onClick={() => install.run(() => Safety.Repair("missing").then(onFixed))}
        >
          {t("check.installSandbox")}
        </Button>
      )}
      {(code?.startsWith("account:") || code?.startsWith("extensions:keychain")) && (
        <Button onClick={() => openScreen("settings", "account")}>{t("check.openAccount")}</Button>
      )}
    </fieldset>
  );
}

function EngineSection({ engine }: { engine: Status }) {
  const { t } = useTranslation("setup");
  return (
    <Section title={t("engine.title")}>
      <div className="flex flex-col gap-3 px-4 py-3">
        {engine.ready && (
          <div className="wrap-anywhere">
            <div className="flex items-center gap-2 font-medium">
              {t("engine.version", { version: engine.version })}
              {engine.untested && <Badge>{t("engine.untestedBadge")}</Badge>}
            </div>
            <div className="text-ink-faint">
              {t(`engine.origin.${engine.origin}`)} · {engine.path}
            </div>
            {engine.untested && <p className="mt-1 text-ink-soft">{t("engine.untested", { pinned: engine.pinned })}</p>}
          </div>
        )}
        {!(engine.ready && engine.origin === "variable") && <EngineControls engine={engine} />}
      </div>
    </Section>
  );
}
