import { Brain, Info, type LucideIcon, MessageSquare, User, Wrench } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { History } from "@/bridge";
import type { Group, Hit, Search, Span } from "@/bridge/generated/history";
import type { Kind } from "@/bridge/generated/timeline";
import { titleOf } from "@/history/commands";
import { baseName, formatDateTime, formatRelative } from "@/i18n";
import { openChat, useNavigation } from "@/state/navigation";
import { cn, inOrder, toastError } from "@/ui";

const icons: Record<Kind, LucideIcon> = {
  prompt: User,
  answer: MessageSquare,
  thinking: Brain,
  tool: Wrench,
  notice: Info,
};

const rowClass = "w-full rounded-lg px-2.5 text-left -outline-offset-2 hover:bg-hover";

function Marked({ spans }: { spans: Span[] }) {
  return inOrder(spans, ({ text, match }) => (match ? <mark>{text}</mark> : <span>{text}</span>));
}

function HitRow({ chatId, hit }: { chatId: string; hit: Hit }) {
  const { t } = useTranslation("search");
  const shown = useNavigation(
    ({ route }) => route.name === "chat" && route.chatId === chatId && route.target?.item === hit.item,
  );
  const Icon = icons[hit.kind];
  return (
    <button
      type="button"
      data-hit
      aria-current={shown}
      title={`${t(`kinds.${hit.kind}`)} · ${formatDateTime(hit.atMs)}`}
      onClick={() => openChat(chatId, { item: hit.item, query: hit.match })}
      className={cn(rowClass, "flex gap-2 py-1 text-ink-soft text-xs", shown && "bg-selected")}
    >
      <Icon className="mt-0.5 size-3 text-ink-faint" />
      <span className="line-clamp-2 wrap-anywhere">
        <Marked spans={hit.snippet} />
      </span>
    </button>
  );
}

/** A chat that matches, with its hits. */
export function ChatHits({ group, search }: { group: Group; search: Search }) {
  const { t } = useTranslation("search");
  const { chat, count } = group;
  const [more, setMore] = useState<{ search: Search; hits: Hit[] }>();
  const hits = more?.search === search ? more.hits : group.hits;
  const first = group.title.some(({ match }) => match) ? undefined : hits[0];

  async function showMore() {
    setMore({ search, hits: [...hits, ...(await History.LoadHits(search, chat.id, hits.length))] });
  }

  return (
    <li className="pt-1.5">
      <button
        type="button"
        data-hit
        title={chat.folder}
        onClick={() => openChat(chat.id, first && { item: first.item, query: first.match })}
        className={cn(rowClass, "py-1")}
      >
        <span className="line-clamp-2 font-medium wrap-anywhere">
          {chat.title ? <Marked spans={group.title} /> : titleOf(chat)}
        </span>
        <span className="flex whitespace-pre text-ink-faint text-xs">
          <span className="truncate">{baseName(chat.folder)}</span>
          {chat.folder && " · "}
          {formatRelative(chat.updatedAtMs)}
          {chat.archived && ` · ${t("archived")}`}
        </span>
      </button>
      {inOrder(hits, (hit) => (
        <HitRow chatId={chat.id} hit={hit} />
      ))}
      {hits.length < count && (
        <button
          type="button"
          data-hit
          onClick={() => showMore().catch(toastError)}
          className={cn(rowClass, "py-1 pl-7.5 font-medium text-accent-ink text-xs")}
        >
          {t("moreHits", { count: count - hits.length })}
        </button>
      )}
    </li>
  );
}
