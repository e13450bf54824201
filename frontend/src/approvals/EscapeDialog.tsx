import { ShieldAlert } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Dialog, isComposing, MoreBelow, Tooltip } from "@/ui";
import { Cautions } from "./Cautions";
import { CommandAccount } from "./CommandAccount";
import { DenialNote } from "./DenialNote";
import { GuardedButton } from "./GuardedButton";
import { type RequestProps, useAnswer } from "./useAnswer";

/** Past this many characters, a wider dialog keeps more of the account in view. */
const longCommand = 120;

/** "Run outside the sandbox?". Deny has the focus, and Enter never allows. */
export function EscapeDialog({ waiting, ...props }: RequestProps & { waiting: number }) {
  const { t } = useTranslation("approvals");
  const { request } = props;
  const { armed, answer } = useAnswer(props);
  const [note, setNote] = useState<string>();
  const denyButton = useRef<HTMLButtonElement>(null);
  const deny = () => answer({ choice: "deny", note });

  const description = (
    <>
      {t("escape.meaning")}
      {request.agentId && (
        <p className="mt-1 line-clamp-2 text-ink-faint">{t("askedByAgent", { agent: request.agent ?? "" })}</p>
      )}
      {waiting > 0 && <p className="text-ink-faint">{t("moreWaiting", { count: waiting })}</p>}
    </>
  );
  const footer = (
    <>
      <DenialNote note={note} onChange={setNote} onDeny={deny} />
      <GuardedButton armed={armed} ignoreEnter className="text-danger-ink!" onPress={() => answer({ choice: "allow" })}>
        {t("choices.allow")}
      </GuardedButton>
      {request.choices.includes("sandbox") && (
        <Tooltip label={t("escape.sandboxHint")}>
          <GuardedButton
            armed={armed}
            ignoreEnter
            aria-description={t("escape.sandboxHint")}
            onPress={() => answer({ choice: "sandbox" })}
          >
            {t("choices.sandbox")}
          </GuardedButton>
        </Tooltip>
      )}
      <GuardedButton
        ref={denyButton}
        armed={armed}
        variant="primary"
        className="min-w-20 outline-accent-ink outline-offset-1 focus:outline-2"
        onPress={deny}
      >
        {t("choices.deny")}
      </GuardedButton>
    </>
  );
  return (
    <Dialog
      role="alertdialog"
      tone="danger"
      size={request.subject.length > longCommand ? "lg" : "md"}
      icon={ShieldAlert}
      title={t("escape.title")}
      description={description}
      footer={footer}
      onOpenAutoFocus={(event) => {
        event.preventDefault();
        denyButton.current?.focus({ preventScroll: true });
      }}
      onEscapeKeyDown={(event) => isComposing(event) || deny()}
    >
      {request.account && <CommandAccount request={request} account={request.account} />}
      <Cautions request={request} />
      <MoreBelow gap={1} />
    </Dialog>
  );
}
