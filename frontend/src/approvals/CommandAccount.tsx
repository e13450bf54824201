import { CircleHelp, type LucideIcon, MessageSquareText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Request } from "@/bridge/generated/approval";
import type { Account, Effect } from "@/bridge/generated/command";
import { Code, cn, inOrder } from "@/ui";
import { type EffectGroup, groupEffects } from "./effects";
import { Revealed } from "./Revealed";

const shownAtFirst = 3;

/** A command three ways: what it does, what the model says of it, and its exact text. */
export function CommandAccount({ request, account }: { request: Request; account: Account }) {
  const { t } = useTranslation("approvals");
  const lines = request.subject.split("\n").length;
  return (
    <>
      <Effects account={account} outside={request.kind === "escape"} />
      <ModelSays request={request} />
      <div>
        <p className="mb-1 flex gap-3 text-ink-faint text-xs">
          <span className="shrink-0 font-medium">{t("exactCommand", { count: lines })}</span>
          <bdi className="ml-auto min-w-0 text-right wrap-anywhere">{t("runsIn", { folder: request.folder })}</bdi>
        </p>
        <Code dir="ltr" className="[unicode-bidi:bidi-override]">
          <Revealed spans={account.command} />
        </Code>
      </div>
    </>
  );
}

/** The model's own words, marked as such. */
export function ModelSays({ request }: { request: Request }) {
  const { t } = useTranslation("approvals");
  if (!request.description) return null;
  return (
    <div>
      <p className="font-medium text-ink-faint text-xs">{t("modelSays")}</p>
      <p className="mt-0.5 max-h-20 overflow-y-auto wrap-anywhere">
        <q>{request.description}</q>
      </p>
    </div>
  );
}

function Effects({ account, outside }: { account: Account; outside: boolean }) {
  const { t } = useTranslation("approvals");
  const groups = groupEffects(account.effects);
  const gaps = account.gaps.length > 0 && (
    <Row icon={CircleHelp} tone="attention" title={t(groups.length > 0 ? "gaps.partly" : "gaps.wholly")}>
      <Several values={account.gaps}>{(gap) => t(`gaps.${gap.reason}`, { subject: gap.subject })}</Several>
    </Row>
  );
  const draw = (group: EffectGroup) => (
    <Row
      key={group.kind}
      icon={group.icon}
      tone={group.grave && outside ? "danger" : "plain"}
      title={t(`effects.${group.kind}`)}
    >
      {!group.bare && <Several values={group.effects}>{(effect) => <Target effect={effect} group={group} />}</Several>}
    </Row>
  );
  return (
    <ul aria-label={t("whatItDoes")} className="divide-y rounded-xl border">
      {groups.filter((group) => group.grave).map(draw)}
      {gaps}
      {groups.filter((group) => !group.grave).map(draw)}
      {groups.length === 0 && !gaps && <Row icon={MessageSquareText} tone="plain" title={t("effects.none")} />}
    </ul>
  );
}

const tones = { plain: "text-ink-soft", attention: "text-attention-ink", danger: "text-danger-ink" };

interface RowProps {
  icon: LucideIcon;
  tone: keyof typeof tones;
  title: string;
  children?: ReactNode;
}

function Row({ icon: Icon, tone, title, children }: RowProps) {
  return (
    <li className="flex gap-3 px-3.5 py-2.5">
      <Icon className={cn("mt-0.5 size-4.5", tones[tone])} />
      <div className="min-w-0 flex-1">
        <p className={cn("font-semibold text-base", tone === "danger" && tones.danger)}>{title}</p>
        {children}
      </div>
    </li>
  );
}

function Several<Value>({ values, children }: { values: readonly Value[]; children: (value: Value) => ReactNode }) {
  const { t } = useTranslation("approvals");
  const [all, setAll] = useState(values.length <= shownAtFirst + 1);
  return (
    <>
      {inOrder(all ? values : values.slice(0, shownAtFirst), (value) => (
        <p className="wrap-anywhere">{children(value)}</p>
      ))}
      {!all && (
        <button type="button" className="rounded text-accent-ink hover:underline" onClick={() => setAll(true)}>
          {t("andMore", { count: values.length - shownAtFirst })}
        </button>
      )}
    </>
  );
}

function Target({ effect, group }: { effect: Effect; group: EffectGroup }) {
  const { t } = useTranslation("approvals");
  if (!effect.target) return t(effect.kind === "installs" ? "targets.listed" : "targets.unknown");
  const matching = group.paths && effect.target.endsWith("/**");
  const path = matching ? effect.target.slice(0, -3) : effect.target;
  const name = group.paths && path === "." ? t("targets.thisFolder") : path;
  const phrase = matching ? "targets.matching" : effect.recursive ? "targets.recursive" : "targets.plain";
  return (
    <>
      <bdi>{t(phrase, { name })}</bdi>
      {effect.outside && <span className="whitespace-nowrap text-ink-faint"> · {t("targets.outside")}</span>}
    </>
  );
}
