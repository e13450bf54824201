import { CircleHelp, type LucideIcon, MessageSquareText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Request } from "@/bridge/generated/approval";
import type { Account, Effect } from "@/bridge/generated/command";
import { useWatchedChat } from "@/chat";
import { baseName } from "@/i18n";
import { placeName, usePlaceName } from "@/state/places";
import { Badge, Code, cn, inOrder, MoreBelow } from "@/ui";
import { type EffectGroup, groupEffects } from "./effects";
import { Revealed } from "./Revealed";

const shownAtFirst = 3;

/** A command three ways: what it does, what the model says of it, and its exact text. */
export function CommandAccount({ request, account }: { request: Request; account: Account }) {
  const { t } = useTranslation("approvals");
  const inChatFolder = useWatchedChat(({ folder }) => folder === request.folder);
  const nameOf = usePlaceName();
  const lines = request.subject.split("\n").length;
  return (
    <>
      <Effects account={account} outside={request.kind === "escape"} />
      <ModelSays request={request} />
      <div>
        <p className="mb-1 flex gap-3 text-ink-faint text-xs">
          <span className="shrink-0 font-medium">{t(lines > 1 ? "exactLines" : "exactCommand", { lines })}</span>
          <bdi
            title={request.folder}
            className={cn("ml-auto min-w-0 text-right", inChatFolder ? "truncate" : "wrap-anywhere")}
          >
            {t("runsIn", { folder: (inChatFolder ? baseName : nameOf)(request.folder ?? "") })}
          </bdi>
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
      <p className="mt-0.5 line-clamp-2 wrap-anywhere" title={request.description}>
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
  const rows = groups.length + Number(gaps !== false);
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
    // Where room is short this list gives way, so that the exact command stays in view.
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
      tabIndex={0}
      className={cn("overflow-y-auto rounded-xl border border-line-strong", rows > 2 && "min-h-26 shrink!")}
    >
      <ul aria-label={t("whatItDoes")} className="divide-y">
        {groups.filter((group) => group.grave).map(draw)}
        {gaps}
        {groups.filter((group) => !group.grave).map(draw)}
        {groups.length === 0 && !gaps && <Row icon={MessageSquareText} tone="plain" title={t("effects.none")} />}
      </ul>
      <MoreBelow />
    </div>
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
    <li className="flex gap-3 text-wrap px-3.5 py-2">
      <Icon className={cn("mt-0.75 size-4.5", tones[tone])} />
      <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2">
        <p className={cn("font-semibold text-base", tone === "danger" && tones.danger)}>{title}</p>
        {children}
      </div>
    </li>
  );
}

/** One value follows its row's title like the rest of a sentence. More get a line each. */
function Several<Value>({ values, children }: { values: readonly Value[]; children: (value: Value) => ReactNode }) {
  const { t } = useTranslation("approvals");
  const [all, setAll] = useState(values.length <= shownAtFirst + 1);
  return (
    <div className={cn("min-w-0 text-ink-soft wrap-anywhere", values.length > 1 && "basis-full")}>
      {inOrder(all ? values : values.slice(0, shownAtFirst), (value) => (
        <p>{children(value)}</p>
      ))}
      {!all && (
        <button type="button" className="rounded text-accent-ink hover:underline" onClick={() => setAll(true)}>
          {t("andMore", { count: values.length - shownAtFirst })}
        </button>
      )}
    </div>
  );
}

function Target({ effect, group }: { effect: Effect; group: EffectGroup }) {
  const { t } = useTranslation("approvals");
  if (!effect.target) return t(effect.kind === "installs" ? "targets.listed" : "targets.unknown");
  const matching = group.paths && effect.target.endsWith("/**");
  const path = (matching ? effect.target.slice(0, -3) : effect.target).replace(/(.)\/$/, "$1");
  const named = { ".": "targets.thisFolder", "~": "targets.home", "/": "targets.computer" }[path];
  const name = named ? t(named) : placeName(path);
  const extent = matching ? "targets.matching" : effect.recursive && "targets.recursive";
  return (
    <>
      <bdi className={cn("text-base text-ink", /\S{40}/.test(effect.target) && "break-all")}>
        {group.paths ? name : effect.target}
      </bdi>
      {extent && ` ${t(extent)}`}
      {effect.outside && <span className="mr-1"> </span>}
      {effect.outside && <Badge className="align-[1px]">{t("targets.outside")}</Badge>}
    </>
  );
}
