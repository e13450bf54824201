import { RefreshCw } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Item } from "@/bridge/generated/timeline";
import { ForkButton } from "@/history/ForkButton";
import { formatDateTime, formatTime } from "@/i18n";
import { AfterPaint, CopyButton } from "@/ui";
import { RewindButton } from "@/undo/RewindButton";
import { useChatId, useFold } from "./context";
import { Line } from "./Line";
import { MediaList } from "./MediaList";
import { Notes } from "./Notes";
import { Sought } from "./Sought";
import { useWhole, wholeText } from "./useWhole";

/** The start of a long message: twelve lines, or what would fill about as many. */
const opening = /^(?:[^\n]{0,90}\n?){0,12}/u;

function isToday(ms: number): boolean {
  return new Date(ms).toDateString() === new Date().toDateString();
}

function PromptText({ item }: { item: Item }) {
  const { t } = useTranslation("conversation");
  const [open, toggle] = useFold(item.id);
  const text = useWhole(item, open).item.text ?? "";
  const start = opening.exec(text)?.[0] ?? text;
  const long = item.truncated || text.length > start.length * 1.2;
  return (
    <>
      <div className="cursor-text whitespace-pre-wrap wrap-anywhere">
        {long && !open ? `${start.trimEnd()}…` : text}
      </div>
      {long && (
        <button
          type="button"
          data-fold
          aria-expanded={open}
          onClick={toggle}
          className="rounded text-accent-ink text-sm"
        >
          {t(open ? "showLess" : "showAll")}
        </button>
      )}
    </>
  );
}

/** Stands in for a message that is the same as the refused one above it. */
export function Resent({ item }: { item?: Item }) {
  const { t } = useTranslation("conversation");
  return (
    <>
      <Sought itemId={item?.id}>
        <Line icon={RefreshCw} label={t("sentAgain")} />
      </Sought>
      <Notes notes={item?.notes} />
    </>
  );
}

/** What the user wrote or, inside a subagent's card, what the subagent was asked. */
export function Prompt({ item, stored }: { item: Item; stored: boolean }) {
  const { t } = useTranslation("conversation");
  const chatId = useChatId();
  if (item.parent) {
    return (
      <Sought itemId={item.id} className="-mt-2 text-ink-soft">
        <div className="font-medium text-ink-faint text-xs">{t("agent.brief")}</div>
        <PromptText item={item} />
      </Sought>
    );
  }
  return (
    <>
      <Sought itemId={item.id}>
        <article className="group -mb-2 flex flex-col items-end gap-1">
          <MediaList item={item} className="mb-1 justify-end" />
          {item.text && (
            <div className="max-w-[85%] rounded-2xl bg-accent-soft px-3.5 py-2 text-base">
              <PromptText item={item} />
            </div>
          )}
          <div className="flex h-7 items-center opacity-0 focus-within:opacity-100 group-hover:opacity-100">
            <span title={formatDateTime(item.atMs)} className="mr-1.5 select-none text-ink-faint text-xs">
              {isToday(item.atMs) ? formatTime(item.atMs) : formatDateTime(item.atMs)}
            </span>
            <AfterPaint>
              <CopyButton text={() => wholeText(chatId, item)} label={t("copyMessage")} />
              {stored && <ForkButton chatId={chatId} item={item} />}
              {stored && <RewindButton item={item} />}
            </AfterPaint>
          </div>
        </article>
      </Sought>
      <Notes notes={item.notes} />
    </>
  );
}
