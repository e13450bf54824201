import { FileText, Folder, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Composer, useQuery } from "@/bridge";
import type { Attachment } from "@/bridge/generated/files";
import { useChat } from "@/chat";
import { baseName, formatBytes } from "@/i18n";
import { changeDraft, useDraft } from "@/state/draft";
import { FileName, IconButton, inOrder, Spinner, toastError } from "@/ui";
import { changeSetup } from "./setup";

/** The files that go with the message. */
export function Attachments({ chatId, pending }: { chatId: string; pending: string[] }) {
  const { t } = useTranslation("composer");
  const attachments = useDraft(chatId, (draft) => draft.attachments);
  if (attachments.length + pending.length === 0) return null;

  function remove(attachment: Attachment) {
    changeDraft(chatId, { attachments: attachments.filter((other) => other !== attachment) });
    Composer.DiscardAttachment(chatId, attachment).catch(toastError);
  }

  return (
    <ul
      aria-label={t("attachments")}
      className="flex max-h-32 flex-wrap gap-2 overflow-auto px-3 pt-3 short:flex-nowrap"
    >
      {attachments.map((attachment) => (
        <Tile
          key={attachment.path}
          face={attachment.picture ? <Thumbnail attachment={attachment} /> : <FileText />}
          name={attachment.name}
          detail={t(attachment.mediaType.startsWith("image/") && !attachment.picture ? "asFile" : "size", {
            size: formatBytes(attachment.bytes),
          })}
          onRemove={() => remove(attachment)}
        />
      ))}
      {inOrder(pending, (name, position) => (
        <Tile key={position} face={<Spinner />} name={name} detail={t("attaching")} />
      ))}
    </ul>
  );
}

function Thumbnail({ attachment }: { attachment: Attachment }) {
  const { data } = useQuery(() => Composer.LoadThumbnail(attachment), [attachment.path]);
  return data && <img src={data} alt="" className="size-full" />;
}

function Tile({
  face,
  name,
  detail,
  onRemove,
}: {
  face: ReactNode;
  name: string;
  detail: string;
  onRemove?: () => void;
}) {
  const { t } = useTranslation("ui");
  return (
    <li className="flex h-12 max-w-60 shrink-0 items-center gap-2 rounded-xl border bg-sunken pr-1 pl-1.5">
      <span className="flex size-9 shrink-0 items-center justify-center overflow-hidden rounded-lg bg-hover text-ink-soft">
        {face}
      </span>
      <span className="min-w-0 pr-1" title={name}>
        <span className="flex font-medium">
          <FileName name={name} />
        </span>
        <span className="block truncate text-ink-faint text-xs">{detail}</span>
      </span>
      {onRemove && <IconButton size="sm" icon={X} label={t("removeValue", { value: name })} onClick={onRemove} />}
    </li>
  );
}

/** The folders that were added to the chat's own. */
export function AddedFolders({ chatId }: { chatId: string }) {
  const { t } = useTranslation("composer");
  const folders = useChat(chatId, (state) => state.setup.folders);
  if (folders.length === 0) return null;
  return (
    <ul aria-label={t("addedFolders")} className="flex flex-wrap gap-1.5 border-t px-3 py-1.5">
      {folders.map((folder) => (
        <li key={folder} title={folder} className="flex max-w-60 items-center gap-1.5 pl-1 text-ink-soft">
          <Folder className="size-3.5" />
          <span className="truncate">{baseName(folder)}</span>
          <IconButton
            size="sm"
            icon={X}
            label={t("ui:removeValue", { value: baseName(folder) })}
            onClick={() =>
              changeSetup(chatId, (setup) => ({ folders: setup.folders.filter((other) => other !== folder) }))
            }
            className="-ml-1"
          />
        </li>
      ))}
    </ul>
  );
}
