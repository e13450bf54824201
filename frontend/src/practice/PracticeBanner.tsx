import { GraduationCap } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useChat } from "@/chat";

/** Under the chat header: labels a practice chat. */
export function PracticeBanner({ chatId }: { chatId: string }) {
  const { t } = useTranslation("practice");
  if (!useChat(chatId, ({ practice }) => practice)) return null;
  return (
    <div role="note" className="border-b bg-accent-soft">
      <div className="reading-column flex items-center gap-2.5 py-1.5">
        <GraduationCap className="text-accent-ink" />
        <p className="min-w-0 flex-1">
          <span className="font-medium">{t("label")}</span> {t("explanation")}
        </p>
      </div>
    </div>
  );
}
