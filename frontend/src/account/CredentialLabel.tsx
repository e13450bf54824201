import { KeyRound } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useChat } from "@/chat";
import { openScreen } from "@/state/navigation";
import { useReadiness } from "@/state/readiness";
import { cn } from "@/ui";
import { BudgetWarning } from "@/usage/BudgetWarning";
import { describeCredential } from "./describe";

/** Below the composer: which credential is in use, in the engine's word once it has given one. */
export function CredentialLabel({ chatId }: { chatId: string }) {
  const { t } = useTranslation("account");
  const confirmed = useChat(chatId, (state) => state.credential);
  const practice = useChat(chatId, (state) => state.practice);
  const chosen = useReadiness((state) => state.account?.inUse);
  const current = confirmed?.source === chosen?.source && confirmed?.name === chosen?.name;
  const inUse = practice ? { source: "practice" as const } : current ? confirmed : chosen;
  return (
    <span className="flex min-w-0 items-center gap-3 text-xs">
      {!practice && <BudgetWarning />}
      <button
        type="button"
        onClick={() => openScreen("settings", "account")}
        className={cn(
          "-mx-1 flex h-5 min-w-0 items-center gap-1 rounded px-1 hover:text-ink",
          inUse ? "text-ink-faint" : "text-attention-ink",
        )}
      >
        <KeyRound className="size-3" />
        <span className="truncate">{inUse ? describeCredential(t, inUse) : t("label.none")}</span>
      </button>
    </span>
  );
}
