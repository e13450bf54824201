import {
  type KeyboardEvent,
  type MouseEvent,
  useCallback,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { VListHandle } from "virtua";
import type { Chat } from "@/bridge/generated/history";
import type { Grouping } from "@/bridge/generated/library";
import { useBusyChats, useWaitingChats } from "@/chat";
import { useQuestion } from "@/history/commands";
import { startOfDay } from "@/i18n";
import { useChats } from "@/state/chats";
import { currentChat, openChat, useCurrentChat } from "@/state/navigation";
import { matchesShortcut, VirtualList } from "@/ui";
import { ChatRow, type Mark } from "./ChatRow";
import { arrange } from "./rows";
import { SectionRow } from "./SectionRow";
import { endSelection, extend, select, toggle, useSelection } from "./selection";

const rowPixels = 33;
const rowsInPage = 12;

/** The start of today, renewed at midnight. */
function useToday(): number {
  const [todayMs, setTodayMs] = useState(() => startOfDay(Date.now()));
  useEffect(() => {
    const renew = () => setTodayMs(startOfDay(Date.now()));
    const timer = setTimeout(renew, startOfDay(todayMs, -1) - Date.now() + 1000);
    addEventListener("focus", renew); // timers stand still while the computer sleeps
    return () => {
      clearTimeout(timer);
      removeEventListener("focus", renew);
    };
  }, [todayMs]);
  return todayMs;
}

function useMarks(waiting: string[]): (chat: Chat) => Mark | undefined {
  const busy = useBusyChats();
  const terminals = useChats(({ status }) => status?.terminals);
  return (chat) => {
    const terminal = terminals?.find(({ session }) => session === chat.session);
    if (waiting.includes(chat.id)) return "needsYou";
    if (busy.includes(chat.id) || terminal?.busy) return "running";
    if (chat.unread) return "unread";
    return terminal && "terminal";
  };
}

export function ChatList({ chats, grouping }: { chats: readonly Chat[]; grouping: Grouping }) {
  const current = useCurrentChat();
  const waiting = useWaitingChats();
  const markOf = useMarks(waiting);
  const todayMs = useToday();
  const chosen = useSelection((selection) => selection.chosen);
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set(["archived"]));
  // Each turn changes the list, and a long one must not hold up the answer.
  const listed = useDeferredValue(chats);
  const rows = useMemo(
    () => arrange(listed, { grouping, waiting: new Set(waiting), folded, todayMs }),
    [listed, grouping, waiting, folded, todayMs],
  );

  const list = useRef<VListHandle>(null);
  const order = useRef<string[]>([]);
  useEffect(() => {
    order.current = rows.flatMap(({ chat }) => (chat ? [chat.id] : []));
  }, [rows]);

  const [focused, setFocused] = useState<string>();
  const stop = Math.max(
    0,
    rows.findIndex(({ key }) => key === (focused ?? current)),
  );

  const activate = useCallback((chatId: string, event: MouseEvent) => {
    setFocused(chatId);
    if (event.shiftKey) extend(order.current, chatId, currentChat());
    else if (event.metaKey || event.ctrlKey || useSelection.getState().chosen) toggle(chatId);
    else openChat(chatId);
  }, []);

  function fold(key: string) {
    const next = new Set(folded);
    if (!next.delete(key)) next.add(key);
    setFolded(next);
  }

  function moveTo(index: number, within: Element) {
    const to = Math.max(0, Math.min(index, rows.length - 1));
    const key = rows[to]?.key ?? "";
    setFocused(key);
    list.current?.scrollToIndex(to, { align: "nearest" });
    requestAnimationFrame(() =>
      within.querySelector<HTMLElement>(`[data-row="${CSS.escape(key)}"]`)?.focus({ preventScroll: true }),
    );
  }

  function onKeyDown(event: KeyboardEvent) {
    const key = (event.target as HTMLElement).dataset.row;
    const at = rows.findIndex((row) => row.key === key);
    if (at < 0) return;
    const chat = rows[at]?.chat;
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: rowsInPage,
      PageUp: -rowsInPage,
      End: rows.length,
      Home: -rows.length,
    };
    const step = steps[event.key];
    if (step) moveTo(at + step, event.currentTarget);
    else if (matchesShortcut(event, "mod+a")) select(order.current);
    else if (event.key === "Escape" && chosen) endSelection();
    else if (event.key === "F2" && chat) useQuestion.setState({ renaming: chat });
    else if (event.key === "Delete" && chat) {
      useQuestion.setState({ deleting: chosen?.size ? chats.filter(({ id }) => chosen.has(id)) : [chat] });
    } else return;
    event.preventDefault();
  }

  return (
    <VirtualList
      ref={list}
      data={rows}
      itemSize={rowPixels}
      keepMounted={[stop]}
      onKeyDown={onKeyDown}
      className="min-h-0 flex-1 pb-2"
    >
      {(row, index) =>
        row.chat ? (
          <ChatRow
            key={row.key}
            chat={row.chat}
            depth={row.depth}
            mark={markOf(row.chat)}
            current={row.key === current}
            chosen={chosen?.has(row.key)}
            tabStop={index === stop}
            onActivate={activate}
          />
        ) : (
          <SectionRow key={row.key} row={row} tabStop={index === stop} onToggle={() => fold(row.key)} />
        )
      }
    </VirtualList>
  );
}
