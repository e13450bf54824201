import { Paperclip } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { History, useQuery } from "@/bridge";
import type { Item, Media } from "@/bridge/generated/timeline";
import { baseName } from "@/i18n";
import { cn, Enlargeable, inOrder } from "@/ui";
import { useChatId } from "./context";

function Chip({ name }: { name: string }) {
  return (
    <span className="flex h-8 max-w-60 items-center gap-1.5 rounded-lg border bg-surface px-2.5">
      <Paperclip className="text-ink-faint" />
      <span className="truncate">{name}</span>
    </span>
  );
}

function Playable({ itemId, index, media }: { itemId: string; index: number; media: Media }) {
  const { t } = useTranslation("conversation");
  const chatId = useChatId();
  const [broken, setBroken] = useState(false);
  const { data: source, error } = useQuery(() => History.LoadMedia(chatId, itemId, index), [chatId, itemId, index]);
  const isImage = media.mediaType.startsWith("image/");
  const name = media.name ?? t(isImage ? "media.image" : "media.sound");

  if (error || broken) return <Chip name={t("media.unavailable", { name })} />;
  // biome-ignore lint/a11y/useMediaCaption: a tool's sound comes without captions
  if (!isImage) return <audio controls preload="none" src={source} aria-label={name} />;
  return (
    // The fixed height keeps the conversation still while the picture loads.
    <Enlargeable name={name} source={source} className="h-36 min-w-24 overflow-hidden rounded-xl border bg-sunken">
      {source && (
        <img
          src={source}
          alt={name}
          onError={() => setBroken(true)}
          className="mx-auto h-full max-w-80 object-scale-down"
        />
      )}
    </Enlargeable>
  );
}

/** An item's pictures, sounds and documents.  */
export function MediaList({ item, className }: { item: Item; className?: string }) {
  const { t } = useTranslation("conversation");
  if (!item.media?.length) return null;
  const fileRead = item.tool?.action === "read" && item.tool.subject ? baseName(item.tool.subject) : undefined;
  return (
    <div className={cn("flex flex-wrap items-end gap-2", className)}>
      {inOrder(item.media, (media, index) =>
        /^(image|audio)\//.test(media.mediaType) ? (
          <Playable key={index} itemId={item.id} index={index} media={{ name: fileRead, ...media }} />
        ) : (
          <Chip key={index} name={media.name ?? fileRead ?? t("media.document")} />
        ),
      )}
    </div>
  );
}
