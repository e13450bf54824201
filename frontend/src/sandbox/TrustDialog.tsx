import { FolderLock } from "lucide-react";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { GuardedButton } from "@/approvals/GuardedButton";
import { useArmed } from "@/approvals/useArmed";
import { Safety } from "@/bridge";
import type { Finding, FindingKind, TrustQuestion } from "@/bridge/generated/sandbox";
import { useChat } from "@/chat";
import { focusComposer } from "@/state/draft";
import { usePlaceName } from "@/state/places";
import { Badge, Button, Dialog, inOrder, MoreBelow, toastError } from "@/ui";

/** "Trust this folder?", for the first of a chat's folders that waits for an answer. */
export function TrustDialog({ chatId }: { chatId: string }) {
  const question = useChat(chatId, (state) => state.trust[0]);
  return question && <Question key={question.folder + question.fingerprint} question={question} />;
}

/** Every kind of finding, the weightiest first. */
const order: FindingKind[] = [
  "hook",
  "server",
  "helper",
  "plugin",
  "skill",
  "reads",
  "exception",
  "environment",
  "allow",
  "other",
  "unreadable",
  "unchecked",
];

function Question({ question: { folder, findings, fingerprint, lapsed } }: { question: TrustQuestion }) {
  const { t } = useTranslation("sandbox");
  const nameOf = usePlaceName();
  const armed = useArmed();
  const declineButton = useRef<HTMLButtonElement>(null);
  const decide = (trusted: boolean) => Safety.DecideTrust(folder, fingerprint, trusted).catch(toastError);

  const footer = (
    <>
      <GuardedButton armed={armed} ignoreEnter className="min-w-20" onPress={() => decide(true)}>
        {t("trust.accept")}
      </GuardedButton>
      <Button ref={declineButton} variant="primary" onClick={() => decide(false)}>
        {t("trust.decline")}
      </Button>
    </>
  );
  return (
    <Dialog
      tone="attention"
      icon={FolderLock}
      title={t("trust.title")}
      description={t(lapsed ? "trust.lapsed" : "trust.intro", { name: nameOf(folder) })}
      footer={footer}
      onCloseAutoFocus={focusComposer}
      onOpenAutoFocus={(event) => {
        event.preventDefault();
        declineButton.current?.focus({ preventScroll: true });
      }}
    >
      <h3 className="-mb-2 font-medium text-ink-soft">{t("trust.powers")}</h3>
      <ul className="divide-y rounded-xl border border-line-strong">
        {order.map((kind) => (
          <Findings key={kind} kind={kind} findings={findings.filter((finding) => finding.kind === kind)} />
        ))}
      </ul>
      <MoreBelow gap={1} />
    </Dialog>
  );
}

function Findings({ kind, findings }: { kind: FindingKind; findings: Finding[] }) {
  const { t } = useTranslation("sandbox");
  if (findings.length === 0) return null;

  function nameOf({ subject, file }: Finding): string {
    if (kind === "hook") return t([`events.${subject}`, "events.other"], { event: subject });
    return kind === "exception" ? t(`exceptions.${subject}`) : subject || file;
  }

  return (
    <li className="flex flex-col gap-1 px-3.5 py-2.5">
      <p className="font-semibold text-base">{t(`findings.${kind}`)}</p>
      {inOrder(findings, (finding) => (
        <p title={finding.file} className="text-ink-soft wrap-anywhere">
          {finding.new && (
            <Badge tone="attention" className="mr-2">
              {t("trust.changed")}
            </Badge>
          )}
          <bdi className="mr-2">{nameOf(finding)}</bdi>{" "}
          {finding.detail && <code className="rounded bg-hover px-1 py-0.5 text-ink text-xs">{finding.detail}</code>}
        </p>
      ))}
    </li>
  );
}
