import { Shield, ShieldCheck, ShieldOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useChat } from "@/chat";
import { Badge, deferred, IconButton, Popover } from "@/ui";

const SandboxSummary = deferred(async () => (await import("./SandboxSummary")).SandboxSummary);

const looks = {
  on: { tone: "success", icon: ShieldCheck },
  off: { tone: "danger", icon: ShieldOff },
} as const;

/** The sandbox as the engine reports it and, on a click, what it permits. */
export function SandboxBadge({ chatId }: { chatId: string }) {
  const { t } = useTranslation("sandbox");
  const status = useChat(chatId, (state) => state.sandbox.status);
  const trigger =
    status === "unknown" ? (
      <IconButton size="sm" icon={Shield} label={t("badge.unknown")} />
    ) : (
      <button type="button" title={t(`badge.${status}Hint`)} className="flex shrink-0 rounded-full hover:brightness-95">
        <Badge {...looks[status]}>
          {/* In a narrow header, only the warning keeps its words. */}
          <span className={status === "on" ? "@max-lg/header:sr-only" : undefined}>{t(`badge.${status}`)}</span>
        </Badge>
      </button>
    );
  return (
    <Popover trigger={trigger} label={t("name")} align="end" className="w-96">
      <SandboxSummary chatId={chatId} />
    </Popover>
  );
}
