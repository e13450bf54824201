import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import { useChat } from "@/chat";
import { formatPercent, formatWords } from "@/i18n";
import { Button, Popover, Progress, toastError } from "@/ui";

const nearlyFull = 0.8;

function CompactButton({ chatId, onClick }: { chatId: string; onClick: () => void }) {
  const { t } = useTranslation("composer");
  const busy = useChat(chatId, ({ status }) => status !== "idle");
  return (
    <Button className="self-start" disabled={busy} onClick={onClick}>
      {t("context.compact")}
    </Button>
  );
}

/** How much of what Claude can keep in mind this chat takes up now. */
export function ContextMeter({ chatId }: { chatId: string }) {
  const { t } = useTranslation("composer");
  const [open, setOpen] = useState(false);
  const { usedTokens, maxTokens, empty } = useChat(chatId, ({ context, empty }) => ({ ...context, empty }));
  if (empty || maxTokens === 0) return null;
  const share = Math.min(usedTokens / maxTokens, 1);
  const tight = share >= nearlyFull;
  const summary = t("context.used", { percent: formatPercent(Math.max(share, 0.01)) });

  function compact() {
    setOpen(false);
    Chats.Compact(chatId).catch(toastError);
  }

  const trigger = (
    <button type="button" className="flex items-center gap-1.5 rounded px-1 text-ink-faint text-xs hover:text-ink">
      <svg aria-hidden="true" viewBox="0 0 16 16" fill="none" strokeWidth={2.5} className="size-3.5 -rotate-90">
        <circle cx={8} cy={8} r={6.5} className="stroke-line-strong" />
        <circle
          cx={8}
          cy={8}
          r={6.5}
          pathLength={1}
          strokeDasharray={`${share} 1`}
          className={tight ? "stroke-attention" : "stroke-accent"}
        />
      </svg>
      {summary}
    </button>
  );
  return (
    <Popover trigger={trigger} label={t("context.title")} open={open} onOpenChange={setOpen} side="top" align="end">
      <div className="flex flex-col gap-2.5">
        <div className="flex items-baseline justify-between gap-3">
          <h2 className="font-medium">{t("context.title")}</h2>
          <span className="text-ink-faint text-xs tabular-nums">
            {t("context.words", { used: formatWords(usedTokens), max: formatWords(maxTokens) })}
          </span>
        </div>
        <Progress label={summary} value={share} tone={tight ? "attention" : "accent"} />
        <p className="text-ink-soft">{t("context.hint")}</p>
        <CompactButton chatId={chatId} onClick={compact} />
      </div>
    </Popover>
  );
}
