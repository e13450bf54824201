import { GraduationCap } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import { useChat } from "@/chat";
import { Button, toastError } from "@/ui";

/** Under the chat header: labels a practice chat, and offers its first step. */
export function PracticeBanner({ chatId }: { chatId: string }) {
  const { t } = useTranslation("practice");
  const { practice, empty } = useChat(chatId, ({ practice, empty }) => ({ practice, empty }));
  const [sending, setSending] = useState(false);
  if (!practice) return null;

  const begin = () => {
    setSending(true);
    Chats.Send(chatId, { text: t("firstPrompt"), attachments: [] }, "next")
      .catch(toastError)
      .finally(() => setSending(false));
  };
  return (
    <div role="note" className="border-b bg-accent-soft">
      <div className="reading-column flex min-h-10 items-center gap-2.5 py-1.5">
        <GraduationCap className="text-accent-ink" />
        <p className="min-w-0 flex-1">
          <span className="font-medium">{t("label")}</span> {t("explanation")}
        </p>
        {empty && (
          <Button size="sm" variant="primary" busy={sending} onClick={begin}>
            {t("begin")}
          </Button>
        )}
      </div>
    </div>
  );
}
