import { ArrowLeft, ExternalLink, FolderSearch } from "lucide-react";

import { useTranslation } from "react-i18next";
import { Previews, useQuery } from "@/bridge";
import { useChat } from "@/chat";
import { baseName } from "@/i18n";
import { openPanel, useNavigation } from "@/state/navigation";
import { ErrorNotice, IconButton, Loading, toastError, useReturn } from "@/ui";
import { FilePreview } from "./FilePreview";
import { FolderListing } from "./FolderListing";

/** The folder above a path, which for one of the chat's own folders is the top. */
function above(path: string, tops: readonly string[]): string | undefined {
  const parent = path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"), 0));
  return parent && !tops.includes(path) ? parent : undefined;
}

/** The side panel's Files tab. */
export function FilesPanel({ chatId }: { chatId: string }) {
  const { t } = useTranslation("files");
  const path = useNavigation((state) => state.panel?.detail) ?? ".";
  const folder = useChat(chatId, (chat) => chat.folder);
  const added = useChat(chatId, (chat) => chat.setup.folders);
  const {
    data: view,
    error,
    reload,
  } = useQuery(() => Previews.ViewPath(chatId, path), [chatId, folder, path], ["undo.changed"]);
  useReturn(reload);

  const atTop = path === ".";
  const open = () => Previews.OpenPath(chatId, path).catch(toastError);
  const shown = error ? undefined : view;
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-1 border-b pr-2.5 pl-2">
        {!atTop && (
          <IconButton
            size="sm"
            icon={ArrowLeft}
            label={t("up")}
            onClick={() => openPanel("files", above(path, added))}
          />
        )}
        <h2 className="min-w-0 flex-1 truncate px-2 font-medium" title={atTop ? folder : path}>
          {baseName(atTop ? folder : path)}
        </h2>
        {shown && !atTop && (
          <IconButton
            size="sm"
            icon={FolderSearch}
            label={t("reveal")}
            onClick={() => Previews.RevealPath(chatId, path).catch(toastError)}
          />
        )}
        {shown?.opens && (
          <IconButton
            size="sm"
            icon={ExternalLink}
            label={t(shown.entry.isDir ? "openFolder" : "openFile")}
            onClick={open}
          />
        )}
      </div>
      <ErrorNotice error={error} onRetry={reload} className="m-4" />
      {!view && !error && <Loading />}
      {shown?.listing && <FolderListing key={path} listing={shown.listing} added={atTop ? added : []} />}
      {shown && !shown.listing && <FilePreview key={path} chatId={chatId} view={shown} onOpen={open} />}
    </>
  );
}
