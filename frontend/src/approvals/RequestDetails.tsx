import { useTranslation } from "react-i18next";
import type { Change, Request } from "@/bridge/generated/approval";
import type { Span } from "@/bridge/generated/command";
import { baseName } from "@/i18n";
import { Code, inOrder } from "@/ui";
import { DiffStat, DiffView } from "@/ui/DiffView";
import { CommandAccount, ModelSays } from "./CommandAccount";
import { Revealed } from "./Revealed";

/** What exactly a card asks for. */
export function RequestDetails({ request }: { request: Request }) {
  const { t } = useTranslation("approvals");
  const { kind, account, change, server } = request;
  if (account) return <CommandAccount request={request} account={account} />;
  if (change) return <Edit request={request} change={change} />;
  if (kind === "host") return <p className="text-ink-soft">{t("details.host")}</p>;
  if (kind === "mcp" || kind === "tool") {
    const source = t([`sources.${server?.source}`, "sources.other"]);
    return (
      <>
        {server && <p className="text-ink-soft">{t("details.mcp", { source })}</p>}
        <Arguments request={request} />
      </>
    );
  }
  return (
    <>
      <Code dir="ltr">
        <Revealed spans={request.shown} />
      </Code>
      {kind === "fetch" && <p className="text-ink-soft">{t("details.fetch")}</p>}
      <ModelSays request={request} />
    </>
  );
}

/** A path in the chat's folder starts at that folder's name. */
function fromFolder({ shown = [], folder = "" }: Request): Span[] {
  const [first, ...rest] = shown;
  if (!first?.text.startsWith(folder) || !/^[/\\]/.test(first.text.slice(folder.length))) return shown;
  return [{ text: baseName(folder) + first.text.slice(folder.length) }, ...rest];
}

function Edit({ request, change }: { request: Request; change: Change }) {
  const { t } = useTranslation("approvals");
  return (
    <div className="flex flex-col gap-1.5">
      <p className="flex items-baseline justify-between gap-3 text-ink-faint text-xs">
        <span className="min-w-0 wrap-anywhere">
          <Revealed spans={fromFolder(request)} />
        </span>
        <DiffStat added={change.diff.added} removed={change.diff.removed} />
      </p>
      {change.diff.hunks.length > 0 && <DiffView diff={change.diff} />}
      {change.opaque && <p className="text-ink-soft">{t("details.opaque")}</p>}
      {change.partial && <p className="text-ink-soft">{t("details.partial")}</p>}
    </div>
  );
}

function Arguments({ request }: { request: Request }) {
  if (!request.input?.length) return null;
  return (
    <dl className="grid grid-cols-[fit-content(35%)_1fr] gap-x-4 gap-y-1.5 rounded-xl border bg-sunken px-3.5 py-2.5 wrap-anywhere">
      {inOrder(request.input, ({ name, value }) => (
        <>
          <dt className="text-ink-faint">{name}</dt>
          <dd className="min-w-0 whitespace-pre-wrap">
            <Revealed spans={value} />
          </dd>
        </>
      ))}
    </dl>
  );
}
