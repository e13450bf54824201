import { Bot, File, Folder, SquareSlash } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Chats, Composer, useQuery } from "@/bridge";
import type { Catalog, Delivery, State } from "@/bridge/generated/chat";
import { useChat, useFolders } from "@/chat";
import { useAction } from "@/state/actions";
import { useIsInTerminal } from "@/state/chats";
import { changeDraft, fillComposer, saveDraft, useDraft, useFocusRequests } from "@/state/draft";
import { cn, floatingClass, isComposing, isEnter, matchesShortcut, menuItemClass, Pending, toastError } from "@/ui";
import {
  agentChoices,
  type Choice,
  commandChoices,
  complete,
  fileChoices,
  type Trigger,
  triggerAt,
} from "./completion";
import { deliveries } from "./SendButtons";
import { scrollIntoView } from "./scrollIntoView";

/** More characters than the box shows at its tallest. */
const fillsBox = 3000;

function stageOf({ approvals, status, empty }: State) {
  if (approvals.length > 0) return "waiting";
  if (status !== "idle") return "busy";
  return empty ? "first" : "next";
}

interface MessageBoxProps {
  chatId: string;
  catalog: Catalog;
  onSend: (delivery: Delivery) => void;
  onPaste: (event: ClipboardEvent) => void;
}

/** The text box with its completions. It is the only part that a keystroke redraws. */
export function MessageBox({ chatId, catalog, onSend, onPaste }: MessageBoxProps) {
  const { t } = useTranslation("composer");
  const box = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const text = useDraft(chatId, (draft) => draft.text);
  const { suggestion, stage, empty } = useChat(chatId, (state) => ({
    suggestion: state.suggestion,
    empty: state.empty,
    stage: stageOf(state),
  }));
  const [caret, setCaret] = useState<number>();
  const [position, setPosition] = useState(0);
  const trigger = caret === undefined ? undefined : triggerAt(text, caret);
  const { choices, settled } = useChoices(chatId, catalog, trigger);
  const active = Math.min(position, choices.length - 1);

  const nextCaret = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (nextCaret.current !== undefined) box.current?.setSelectionRange(nextCaret.current, nextCaret.current);
    nextCaret.current = undefined;
  });

  const inTerminal = useIsInTerminal(chatId);
  useAction({ id: "composer.focus", label: "composer:focus", shortcut: "mod+l", run: () => box.current?.focus() });
  const focusRequests = useFocusRequests();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each request moves the focus here.
  useEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, [focusRequests]);

  function type({ value, selectionStart }: HTMLTextAreaElement) {
    if (caret === undefined || text === "") Chats.Warm(chatId).catch(toastError);
    changeDraft(chatId, { text: value });
    setCaret(selectionStart);
    setPosition(0);
  }

  function choose(choice: Choice) {
    if (!trigger) return;
    const next = complete(text, trigger, choice.insert);
    nextCaret.current = next.caret;
    changeDraft(chatId, { text: next.text });
    setCaret(undefined);
  }

  /** What a key does, if it does anything other than edit. */
  function meaning(event: KeyboardEvent): (() => void) | undefined {
    const choice = choices[active];
    const tab = matchesShortcut(event, "tab");
    if (choice) {
      if (event.key === "ArrowDown") return () => setPosition((active + 1) % choices.length);
      if (event.key === "ArrowUp") return () => setPosition((active + choices.length - 1) % choices.length);
      if (event.key === "Escape") return () => setCaret(undefined);
      // Enter sends a command that has been typed in full.
      if (tab || (isEnter(event) && choice.insert !== text)) return () => settled && choose(choice);
    }
    if (tab && suggestion && text === "") return () => fillComposer(chatId, { text: suggestion });
    const delivery = deliveries.find(({ shortcut }) => shortcut && matchesShortcut(event, shortcut));
    return delivery && (() => onSend(delivery.value));
  }

  return (
    <>
      {choices.length > 0 && <Choices id={listId} choices={choices} active={active} onChoose={choose} />}
      {!settled && <Pending className="absolute top-3 right-3" />}
      {/* An unseen copy of the text sets the height. Measuring it would lay out the whole page on each render. */}
      <div
        data-copy={`${text.slice(0, fillsBox)} `}
        className="grid grid-cols-1 text-base after:invisible after:col-start-1 after:row-start-1 after:box-content after:max-h-[10lh] short:after:max-h-[4lh] after:overflow-hidden after:whitespace-pre-wrap after:wrap-break-word after:px-4 after:pt-3 after:pb-1 after:content-[attr(data-copy)]"
      >
        <textarea
          ref={box}
          aria-label={t("message")}
          aria-autocomplete="list"
          aria-controls={choices.length > 0 ? listId : undefined}
          aria-activedescendant={choices.length > 0 ? `${listId}-${active}` : undefined}
          placeholder={t(`placeholder.${inTerminal ? "terminal" : stage}`)}
          dir="auto"
          rows={empty ? 2 : 1}
          value={text}
          onChange={(event) => type(event.target)}
          onSelect={(event) => caret !== undefined && setCaret(event.currentTarget.selectionStart)}
          onKeyDown={(event) => {
            const act = isComposing(event) ? undefined : meaning(event);
            if (act) event.preventDefault();
            act?.();
          }}
          onPaste={onPaste}
          onBlur={() => {
            setCaret(undefined);
            saveDraft(chatId);
          }}
          className="col-start-1 row-start-1 w-full resize-none bg-transparent px-4 pt-3 pb-1 outline-none"
        />
      </div>
    </>
  );
}

/** The choices for a trigger. They are not `settled` while they still answer an earlier keystroke. */
function useChoices(chatId: string, catalog: Catalog, trigger?: Trigger): { choices: Choice[]; settled: boolean } {
  const folders = useFolders(chatId);
  const query = trigger?.sign === "@" ? trigger.query : undefined;
  const files = useQuery(async () => (query === undefined ? [] : Composer.FindFiles(folders, query)), [folders, query]);
  if (!trigger) return { choices: [], settled: true };
  if (trigger.sign === "/") return { choices: commandChoices(catalog.commands, trigger.query), settled: true };
  return {
    choices: [...fileChoices(files.latest ?? []), ...agentChoices(catalog.agents, trigger.query)],
    settled: !files.loading,
  };
}

const icons = { command: SquareSlash, agent: Bot, file: File, folder: Folder };

interface ChoicesProps {
  id: string;
  choices: Choice[];
  active: number;
  onChoose: (choice: Choice) => void;
}

function Choices({ id, choices, active, onChoose }: ChoicesProps) {
  const { t } = useTranslation("composer");
  return (
    <div
      id={id}
      role="listbox"
      aria-label={t("completions")}
      className={cn(
        floatingClass,
        "absolute inset-x-0 bottom-full mb-2 max-h-[min(16rem,35vh)] scroll-py-1 overflow-y-auto p-1",
      )}
    >
      {choices.map((choice, position) => {
        const Icon = icons[choice.kind];
        return (
          <div
            key={choice.insert}
            id={`${id}-${position}`}
            ref={position === active ? scrollIntoView : undefined}
            role="option"
            tabIndex={-1}
            aria-selected={position === active}
            onMouseDown={(event) => {
              event.preventDefault(); // The focus stays in the text box.
              onChoose(choice);
            }}
            className={cn(menuItemClass, "whitespace-nowrap hover:bg-hover aria-selected:bg-selected")}
          >
            <Icon className="mt-0.5 text-ink-faint" />
            <span className="max-w-2/3 shrink-0 truncate font-medium">{choice.label}</span>
            {choice.hint && <span className="max-w-1/2 shrink-0 truncate text-ink-soft">{choice.hint}</span>}
            <span className="min-w-0 flex-1 truncate text-ink-soft">
              {choice.plain ? t(`commands.${choice.plain}`) : choice.description}
            </span>
          </div>
        );
      })}
    </div>
  );
}
