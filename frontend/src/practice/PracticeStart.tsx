import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import { Button, ErrorNotice, useAttempt } from "@/ui";

/** In an empty practice chat: says what the task is, and sends its first message. */
export function PracticeStart({ chatId }: { chatId: string }) {
  const { t } = useTranslation("practice");
  const { busy, error, run } = useAttempt();
  const begin = () => run(() => Chats.Send(chatId, { text: t("firstPrompt"), attachments: [] }, "next"));
  return (
    <>
      <h2 className="text-balance font-semibold text-xl tracking-tight short:text-base">{t("title")}</h2>
      <p className="mt-1 max-w-md text-balance text-ink-faint short:hidden">{t("description")}</p>
      <Button variant="primary" size="lg" className="mt-4 short:mt-2" busy={busy} onClick={begin}>
        {t("begin")}
      </Button>
      <ErrorNotice error={error} className="mt-3" />
    </>
  );
}
