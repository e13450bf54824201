import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Request } from "@/bridge/generated/approval";
import { ElicitationCard } from "@/extensions/ElicitationCard";
import { baseName } from "@/i18n";
import { Badge, cn, MoreBelow } from "@/ui";
import { CardBody, CardButtons } from "./CardParts";
import { Cautions } from "./Cautions";
import { DenialNote } from "./DenialNote";
import { GuardedButton } from "./GuardedButton";
import { kindIcons } from "./kinds";
import { PlanCard } from "./PlanCard";
import { QuestionCard } from "./QuestionCard";
import { RequestDetails } from "./RequestDetails";
import { UncoveredCard } from "./UncoveredCard";
import { type RequestProps, useAnswer } from "./useAnswer";

/** The frame around every request but leaving the sandbox. */
export function ApprovalCard({ waiting, ...props }: RequestProps & { waiting: number }) {
  const { t } = useTranslation("approvals");
  const { request } = props;
  const unsandboxed = request.cautions?.includes("noSandbox");
  const Icon = kindIcons[request.kind];
  return (
    <fieldset
      aria-label={t("approval")}
      data-approval
      className={cn(
        "@container mb-2 flex max-h-[min(36rem,100vh-15.5rem)] min-w-0 flex-col gap-2.5 rounded-2xl border bg-surface px-4 py-3.5 shadow-card",
        "short:mb-0 short:max-h-[calc(100vh-4.5rem)] short:overflow-x-hidden short:overflow-y-auto short:*:shrink-0",
        unsandboxed ? "border-danger-line" : "border-attention-line",
      )}
    >
      <div className="flex items-center gap-2.5">
        <span
          className={cn(
            "flex size-7 shrink-0 items-center justify-center rounded-full",
            unsandboxed ? "bg-danger-soft text-danger-ink" : "bg-attention-soft text-attention-ink",
          )}
        >
          <Icon />
        </span>
        <div className="min-w-0 flex-1 wrap-anywhere">
          <h2 className="line-clamp-2 font-semibold text-base">{t(`titles.${request.kind}`, titleValues(request))}</h2>
          {request.hostKind && <p className="text-ink-soft">{t(`hosts.${request.hostKind}`)}</p>}
          {request.agentId && <p className="text-ink-faint">{t("askedByAgent", { agent: request.agent ?? "" })}</p>}
        </div>
        {waiting > 0 && <Badge>{t("waitingBadge", { count: waiting })}</Badge>}
      </div>
      {contentOf(props)}
      <MoreBelow gap={0.625} endsInButtons />
    </fieldset>
  );
}

/** Keeps both ends of a long name. The card's body has all of it. */
function shortened(name: string): string {
  const letters = [...name];
  return letters.length > 40 ? `${letters.slice(0, 22).join("")}…${letters.slice(-14).join("")}` : name;
}

function titleValues({ subject, shown, host, server, change }: Request) {
  return {
    file: shortened(baseName(shown?.map((span) => span.text).join("") ?? subject)),
    subject,
    host,
    server: server?.name,
    tool: server?.tool.replace(/[-_]+/g, " "),
    context: change?.creates ? "creates" : undefined,
  };
}

function contentOf(props: RequestProps): ReactNode {
  const special = { question: QuestionCard, plan: PlanCard, uncovered: UncoveredCard, elicitation: Elicitation };
  const { kind } = props.request;
  const Content = kind in special ? special[kind as keyof typeof special] : PermissionCard;
  return <Content {...props} />;
}

function Elicitation(props: RequestProps) {
  return <ElicitationCard request={props.request} {...useAnswer(props)} />;
}

function PermissionCard(props: RequestProps) {
  const { t } = useTranslation("approvals");
  const { request } = props;
  const { armed, answer } = useAnswer(props);
  const [note, setNote] = useState<string>();
  const deny = () => answer({ choice: "deny", note });
  const [narrowest, ...wider] = request.choices.filter((choice) => choice !== "deny");
  return (
    <>
      <CardBody>
        <Cautions request={request} />
        <RequestDetails request={request} />
      </CardBody>
      <CardButtons>
        <DenialNote note={note} onChange={setNote} onDeny={deny} />
        {wider.reverse().map((choice) => (
          <GuardedButton
            key={choice}
            variant="ghost"
            className="px-2!"
            armed={armed}
            onPress={() => answer({ choice })}
          >
            {t(`choices.${choice}`)}
          </GuardedButton>
        ))}
        <div className="flex gap-2">
          <GuardedButton armed={armed} onPress={deny}>
            {t("choices.deny")}
          </GuardedButton>
          {narrowest && (
            <GuardedButton armed={armed} variant="primary" onPress={() => answer({ choice: narrowest })}>
              {t(`choices.${narrowest}`)}
            </GuardedButton>
          )}
        </div>
      </CardButtons>
    </>
  );
}
