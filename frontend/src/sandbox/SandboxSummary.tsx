import { DoorOpen, EyeOff, FolderLock, Globe, type LucideIcon, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Safety, useQuery } from "@/bridge";
import type { Summary } from "@/bridge/generated/sandbox";
import { useChat, useFolders } from "@/chat";
import { baseName, formatList } from "@/i18n";
import { openScreen } from "@/state/navigation";
import { Button, ErrorNotice, toastError } from "@/ui";
import { SandboxFix } from "./SandboxFix";

/** What the badge opens. */
export function SandboxSummary({ chatId }: { chatId: string }) {
  const { t } = useTranslation("sandbox");
  const state = useChat(chatId, (chat) => chat.sandbox);
  const folders = useFolders(chatId);
  const { data, error, reload } = useQuery(() => Safety.GetSummary(folders), [folders], ["sandbox.changed"]);
  return (
    <div className="flex flex-col gap-3">
      <div>
        <h2 className="font-semibold text-base">{t(`summary.${state.status}`)}</h2>
        <p className="text-ink-soft">{t(`summary.${state.status}Hint`)}</p>
      </div>
      {state.status === "off" && <SandboxFix chatId={chatId} state={state} />}
      {state.status === "on" && data && <Permits folders={folders} summary={data} />}
      {data?.declined.map((folder) => (
        <Fact key={folder} icon={FolderLock}>
          {t("summary.declined", { name: baseName(folder) })}{" "}
          <button
            type="button"
            className="rounded text-accent-ink underline"
            onClick={() => Safety.ForgetTrust(folder).catch(toastError)}
          >
            {t("summary.review")}
          </button>
        </Fact>
      ))}
      <ErrorNotice error={error} onRetry={reload} />
      <div className="-mx-4 -mb-2 flex items-center justify-between gap-3 border-t pt-2 pr-2 pl-4">
        <span className="text-ink-faint">{data && t("summary.exceptions", { count: data.exceptions.length })}</span>
        <Button size="sm" variant="ghost" onClick={() => openScreen("settings", "sandbox")}>
          {t("summary.settings")}
        </Button>
      </div>
    </div>
  );
}

function Permits({ folders, summary: { rules } }: { folders: string[]; summary: Summary }) {
  const { t } = useTranslation("sandbox");
  const sites = rules.allowedDomains.length > 0 ? "some" : "none";
  const excluded = rules.excluded.length > 0 ? "excluded" : "asks";
  return (
    <>
      <Fact icon={Pencil}>
        {t("summary.writes", { list: formatList([...folders, ...rules.writable].map(baseName)) })}
      </Fact>
      <Fact icon={EyeOff}>{t("summary.hidden")}</Fact>
      <Fact icon={Globe}>
        {t(`summary.sites.${sites}`, {
          list: formatList(rules.allowedDomains),
          context: rules.strict ? "strict" : undefined,
        })}
      </Fact>
      <Fact icon={DoorOpen}>
        {t(`summary.leaving.${rules.neverLeave ? "never" : excluded}`, { list: formatList(rules.excluded) })}
      </Fact>
    </>
  );
}

function Fact({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <p className="flex gap-2.5">
      <Icon className="mt-0.5 text-ink-faint" />
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </p>
  );
}
