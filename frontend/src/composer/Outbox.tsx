import { CircleAlert, Pencil, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import type { Message } from "@/bridge/generated/chat";
import { useChat } from "@/chat";
import { formatList } from "@/i18n";
import { fillComposer } from "@/state/draft";
import { Button, IconButton, toast, toastError } from "@/ui";
import { deliveries } from "./SendButtons";

/** Messages that Claude has not read yet. */
export function Outbox({ chatId }: { chatId: string }) {
  const { t } = useTranslation("composer");
  const messages = useChat(chatId, (state) => state.outbox.filter(({ stage }) => stage !== "sent"));
  // The notice of a problem has its own button to try again.
  const stuck = useChat(chatId, (state) => state.problem !== undefined);
  if (messages.length === 0) return null;
  const unsent = messages.filter(({ stage }) => stage === "unsent").length;
  return (
    <div className="rounded-xl border bg-sunken">
      {unsent > 0 && !stuck && (
        <div className="flex items-center justify-between gap-3 border-b py-1.5 pr-1.5 pl-3">
          <span className="font-medium text-attention-ink">{t("unsent", { count: unsent })}</span>
          <Button size="sm" onClick={() => Chats.Retry(chatId).catch(toastError)}>
            {t("sendAgain")}
          </Button>
        </div>
      )}
      <ul aria-label={t("waiting")} className="max-h-36 divide-y overflow-y-auto">
        {messages.map((message) => (
          <Waiting key={message.id} chatId={chatId} message={message} />
        ))}
      </ul>
    </div>
  );
}

function Waiting({ chatId, message: { id, draft, delivery, stage } }: { chatId: string; message: Message }) {
  const { t } = useTranslation("composer");
  const way = stage === "queued" ? deliveries.find(({ value }) => value === delivery) : undefined;
  const Icon = way?.icon ?? CircleAlert;
  const names = formatList(draft.attachments.map(({ name }) => name));

  async function edit() {
    fillComposer(chatId, await Chats.Withdraw(chatId, id));
  }

  async function withdraw() {
    const taken = await Chats.Withdraw(chatId, id);
    toast(t("withdrawn"), { undo: () => fillComposer(chatId, taken) });
  }

  return (
    <li className="flex items-center gap-2 py-1 pr-1.5 pl-3">
      <Icon className="text-ink-faint" />
      <span className="min-w-0 flex-1 truncate">
        {draft.text} <span className="text-ink-faint">{names}</span>
      </span>
      <span className="shrink-0 text-ink-faint text-xs">{way ? t(`delivery.${way.value}.waiting`) : t("notSent")}</span>
      <span className="flex">
        <IconButton size="sm" icon={Pencil} label={t("ui:edit")} onClick={() => edit().catch(toastError)} />
        <IconButton size="sm" icon={X} label={t("withdraw")} onClick={() => withdraw().catch(toastError)} />
      </span>
    </li>
  );
}
