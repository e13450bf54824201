import { GraduationCap } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import { useChat } from "@/chat";
import { Button, Notice, toastError } from "@/ui";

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
  const action = empty && (
    <Button size="sm" variant="primary" busy={sending} onClick={begin}>
      {t("begin")}
    </Button>
  );
  return (
    <div className="reading-column pt-3">
      <Notice role="note" tone="accent" icon={GraduationCap} actions={action}>
        <span className="font-medium">{t("label")}</span> {t("explanation")}
      </Notice>
    </div>
  );
}
