import { FolderOpen } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useChat } from "@/chat";
import { baseName } from "@/i18n";
import { PracticeStart } from "@/practice/PracticeStart";
import { pickFolderForChat } from "@/state/navigation";
import { Button, Logo } from "@/ui";
import { useChatId } from "./context";
import { LiveNotices } from "./StatusRow";

/** A chat in which nothing has been said yet. */
export function Welcome() {
  const { t } = useTranslation("conversation");
  const chatId = useChatId();
  const { folder, practice } = useChat(chatId, ({ folder, practice }) => ({ folder, practice }));
  return (
    <div className="reading-column flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="my-auto flex flex-col items-center py-2 text-center">
        <Logo className="mb-3 size-14 short:hidden" />
        {practice ? (
          <PracticeStart chatId={chatId} />
        ) : (
          <>
            <h2 className="line-clamp-3 max-w-full text-balance font-semibold text-xl tracking-tight short:line-clamp-1 short:text-base wrap-anywhere">
              {t("welcome.title", { name: baseName(folder) })}
            </h2>
            <p className="mt-1 max-w-md text-balance text-ink-faint short:hidden">{t("welcome.description")}</p>
            <Button variant="ghost" size="sm" icon={FolderOpen} className="mt-3 short:mt-1" onClick={pickFolderForChat}>
              {t("welcome.otherFolder")}
            </Button>
          </>
        )}
      </div>
      <LiveNotices />
    </div>
  );
}
