import { ListOrdered } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { History, useQuery } from "@/bridge";
import { formatDateTime, formatNumber } from "@/i18n";
import { useAction } from "@/state/actions";
import { openChat } from "@/state/navigation";
import { ErrorNotice, IconButton, Loading, Popover, VirtualList } from "@/ui";

const rowRem = 2;
const mostRowsShown = 12;

function Headings({ chatId, onChoose }: { chatId: string; onChoose: () => void }) {
  const { t } = useTranslation("history");
  const { data: headings, error, reload } = useQuery(() => History.LoadOutline(chatId), [chatId]);
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  if (!headings) return <Loading />;
  if (headings.length === 0) return <p className="px-2.5 py-1.5 text-ink-faint">{t("outline.empty")}</p>;
  return (
    <VirtualList data={headings} style={{ height: `${Math.min(headings.length, mostRowsShown) * rowRem}rem` }}>
      {({ item, text, atMs }, index) => (
        <button
          key={item}
          type="button"
          title={formatDateTime(atMs)}
          className="flex h-8 w-full items-center gap-2.5 rounded-lg px-2.5 text-left -outline-offset-2 hover:bg-hover"
          onClick={() => {
            openChat(chatId, { item });
            onChoose();
          }}
        >
          <span aria-hidden className="min-w-4 text-right text-ink-faint text-xs tabular-nums">
            {formatNumber(index + 1)}
          </span>
          <span className="truncate">{text || t("outline.picture")}</span>
        </button>
      )}
    </VirtualList>
  );
}

/** The user's messages in a chat, each a way to its place. */
export function Outline({ chatId }: { chatId: string }) {
  const { t } = useTranslation("history");
  const [open, setOpen] = useState(false);
  useAction({ id: "chat.outline", label: "history:outline.show", icon: ListOrdered, run: () => setOpen(true) });
  const label = t("outline.title");
  return (
    <Popover
      label={label}
      trigger={<IconButton icon={ListOrdered} label={label} />}
      open={open}
      onOpenChange={setOpen}
      align="end"
      className="w-96 p-1!"
    >
      <h2 className="px-2.5 pt-2 pb-1 font-medium text-ink-faint text-xs">{t("outline.heading")}</h2>
      <Headings chatId={chatId} onChoose={() => setOpen(false)} />
    </Popover>
  );
}
