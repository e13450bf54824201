import { File } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Change, Request } from "@/bridge/generated/approval";
import { usePlaceName } from "@/state/places";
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
      {kind === "read" && (
        <p className="flex gap-3 rounded-xl border bg-sunken px-3.5 py-2 text-base">
          <File className="mt-1 text-ink-soft" />
          <Place request={request} />
        </p>
      )}
      <ModelSays request={request} />
      {kind !== "read" && (
        <div>
          {kind === "fetch" && <p className="mb-1 font-medium text-ink-faint text-xs">{t("details.fetch")}</p>}
          <Code dir="ltr">
            <Revealed spans={request.shown} />
          </Code>
        </div>
      )}
    </>
  );
}

/** Where a file is, with its whole path on request. */
function Place({ request: { shown = [], subject } }: { request: Request }) {
  const nameOf = usePlaceName();
  return (
    <bdi title={subject} className="min-w-0 wrap-anywhere">
      <Revealed spans={shown.some((span) => span.hidden) ? shown : [{ text: nameOf(subject) }]} />
    </bdi>
  );
}

function Edit({ request, change }: { request: Request; change: Change }) {
  const { t } = useTranslation("approvals");
  return (
    <div className="flex flex-col gap-1.5">
      <p className="flex items-baseline justify-between gap-3 text-ink-faint text-xs">
        <Place request={request} />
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
