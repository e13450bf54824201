import { Folder, FolderOpen } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useShallow } from "zustand/shallow";
import { Library, useQuery } from "@/bridge";
import { baseName } from "@/i18n";
import { PracticeButton } from "@/practice/PracticeButton";
import { useChats } from "@/state/chats";
import { newChat, pickFolderForChat } from "@/state/navigation";
import { usePlaceName } from "@/state/places";
import { recentFolders } from "@/state/recentFolders";
import { Button, Logo } from "@/ui";

const foldersShown = 4;

function RecentFolder({ folder }: { folder: string }) {
  const { t } = useTranslation("app");
  const placeName = usePlaceName();
  const chatId = useChats(({ chats }) => chats?.find((chat) => chat.folder === folder)?.id);
  const { data: missing } = useQuery(async () => chatId && Library.IsFolderMissing(chatId), [chatId]);
  if (missing) return null;
  return (
    <button
      type="button"
      title={folder}
      aria-label={t("start.newChatIn", { folder })}
      onClick={() => newChat(folder)}
      className="flex h-8 w-full items-center gap-2.5 rounded-lg px-2.5 hover:bg-hover"
    >
      <Folder className="text-ink-faint" />
      <span className="max-w-3/4 shrink-0 truncate font-medium">{baseName(folder)}</span>
      <span dir="rtl" className="flex-1 truncate text-right text-ink-faint text-xs">
        <bdi>
          {placeName(folder)
            .slice(0, -baseName(folder).length)
            .replace(/( › |[/\\])$/, "")}
        </bdi>
      </span>
    </button>
  );
}

function RecentFolders() {
  const { t } = useTranslation("app");
  const folders = useChats(useShallow(({ chats }) => recentFolders(foldersShown, chats)));
  return (
    <section
      aria-label={t("start.recent")}
      className="mt-8 w-full max-w-sm rounded-xl border p-1.5 text-left not-has-[button]:hidden"
    >
      <h2 className="my-1 px-2.5 font-medium text-ink-faint text-xs">{t("start.recent")}</h2>
      {folders.map((folder) => (
        <RecentFolder key={folder} folder={folder} />
      ))}
    </section>
  );
}

/** What the window shows while no chat is open. */
export function StartScreen() {
  const { t } = useTranslation("app");
  return (
    <div className="flex flex-1 flex-col items-center overflow-y-auto px-8 pt-[max(2rem,50vh-13rem)] pb-8 short:pt-12 text-center">
      <Logo className="mb-4 size-20 short:hidden" />
      <h1 className="font-semibold text-2xl tracking-tight">{t("start.title")}</h1>
      <p className="mt-2 max-w-md text-balance text-base text-ink-soft">{t("start.description")}</p>
      <div className="mt-6 flex flex-col items-center gap-2">
        <Button variant="primary" size="lg" icon={FolderOpen} onClick={pickFolderForChat}>
          {t("start.choose")}
        </Button>
        <PracticeButton variant="ghost" />
      </div>
      <RecentFolders />
    </div>
  );
}
