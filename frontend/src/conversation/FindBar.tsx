import { ChevronDown, ChevronUp, Search, X } from "lucide-react";
import { type KeyboardEvent, type RefObject, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { History, inTurn, useQuery } from "@/bridge";
import { useChat } from "@/chat";
import { errorMessage, formatNumber } from "@/i18n";
import { runAction, useAction } from "@/state/actions";
import { IconButton, Pending, SearchInput } from "@/ui";
import { useTranscript } from "./context";

const whenFree = inTurn();

function Finder({ input, onClose }: { input: RefObject<HTMLInputElement | null>; onClose: () => void }) {
  const { t } = useTranslation("conversation");
  const { chatId, store, showItem } = useTranscript();
  const [query, setQuery] = useState("");
  /** Counted from the latest match, where the search starts. */
  const [steps, setSteps] = useState(0);
  // A search reads the whole chat, so text that has been typed over meanwhile is skipped.
  const find = async () => (query.trim() && query === input.current?.value ? History.FindInChat(chatId, query) : []);
  const found = useQuery(() => whenFree(find), [chatId, query]);

  const count = found.latest?.length ?? 0;
  const position = count && (((steps - 1) % count) + count) % count;
  const match = found.data?.[position];
  useEffect(() => {
    if (match) void showItem(match.itemId, query);
    else if (!found.loading) store.setState({ reveal: undefined });
  }, [match, query, found.loading, showItem, store]);
  useEffect(() => () => store.setState({ reveal: undefined }), [store]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") setSteps(steps + (event.shiftKey ? -1 : 1));
    else if (event.key === "Escape") onClose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function summary() {
    if (found.error) return errorMessage(found.error);
    if (count > 0) return t("find.position", { position: formatNumber(position + 1), total: formatNumber(count) });
    return query.trim() && !found.loading && t("find.none");
  }

  return (
    <div className="shrink-0 border-b">
      <div className="reading-column flex items-center gap-1 py-2">
        <SearchInput
          ref={input}
          autoFocus
          aria-label={t("find.label")}
          placeholder={t("find.label")}
          className="min-w-0 flex-1"
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setSteps(0);
          }}
          onKeyDown={onKeyDown}
        />
        <span
          aria-live="polite"
          className="flex min-w-24 items-center justify-end gap-2 px-2 cramped:min-w-0 text-ink-faint tabular-nums"
        >
          {summary()}
          {found.loading && <Pending />}
        </span>
        <IconButton
          icon={ChevronUp}
          label={t("find.previous")}
          data-repeats
          disabled={!count}
          onClick={() => setSteps(steps - 1)}
        />
        <IconButton
          icon={ChevronDown}
          label={t("find.next")}
          data-repeats
          disabled={!count}
          onClick={() => setSteps(steps + 1)}
        />
        <IconButton icon={X} label={t("find.close")} className="-mr-2" onClick={onClose} />
      </div>
    </div>
  );
}

const shortcut = "mod+f";

/** Opens the find bar, in a chat that has something to find. */
export function FindButton({ chatId }: { chatId: string }) {
  const { t } = useTranslation("conversation");
  if (useChat(chatId, (state) => state.empty)) return null;
  return (
    <IconButton icon={Search} label={t("find.label")} shortcut={shortcut} onClick={() => runAction("chat.find")} />
  );
}

/** Find in this chat. It searches the whole history, not only the rows on screen. */
export function FindBar() {
  const [open, setOpen] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const focusedBefore = useRef<Element>(null);

  function show() {
    if (!open) focusedBefore.current = document.activeElement;
    setOpen(true);
    input.current?.select();
  }

  function close() {
    setOpen(false);
    if (focusedBefore.current instanceof HTMLElement) focusedBefore.current.focus();
  }

  useAction({ id: "chat.find", label: "conversation:find.label", icon: Search, shortcut, run: show });
  return open && <Finder input={input} onClose={close} />;
}
