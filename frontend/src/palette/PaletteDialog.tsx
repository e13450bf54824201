import { Command } from "cmdk";
import { ChevronsDown, CornerDownRight, type LucideIcon, MessageSquare, Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { titleOf } from "@/history/commands";
import { baseName, formatRelative } from "@/i18n";
import { setSearchText } from "@/search/text";
import { type Action, runAction, useActions } from "@/state/actions";
import { useChats } from "@/state/chats";
import { openChat } from "@/state/navigation";
import { cn, floatingClass, isComposing, Kbd, menuItemClass } from "@/ui";
import { matching } from "./match";

const chatsAtFirst = 6;
const chatsInStep = 30;

/** The start of the ids of the actions that come first, in order. */
const leading = ["chat.new", "chats.search", "screen.", "chat.", "panel.", ""];

function placeOf({ id }: Action): number {
  return leading.findIndex((start) => id.startsWith(start));
}

const groupClass =
  "**:[[cmdk-group-heading]]:px-2.5 **:[[cmdk-group-heading]]:pt-2 **:[[cmdk-group-heading]]:pb-1 **:[[cmdk-group-heading]]:font-medium **:[[cmdk-group-heading]]:text-ink-faint **:[[cmdk-group-heading]]:text-xs";

interface EntryProps {
  value: string;
  icon?: LucideIcon;
  label: string;
  onSelect: () => void;
  children?: ReactNode;
}

function Entry({ icon: Icon = CornerDownRight, label, children, ...item }: EntryProps) {
  return (
    <Command.Item className={cn(menuItemClass, "items-center!")} {...item}>
      <Icon className="text-ink-faint" />
      <span className="flex-1 truncate">{label}</span>
      {children}
    </Command.Item>
  );
}

export function PaletteDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation("palette");
  const [query, setQuery] = useState("");
  const [shown, setShown] = useState(chatsAtFirst);
  const offered = useActions()
    .filter(({ hidden }) => !hidden)
    .toSorted((a, b) => placeOf(a) - placeOf(b));
  const actions = matching(offered, query, ({ label }) => t(label));
  const stored = useChats((state) => state.chats);
  const chats = useMemo(
    () => matching(stored ?? [], query, (chat) => `${titleOf(chat)} ${baseName(chat.folder)}`),
    [stored, query],
  );

  // A choice runs once the dialog has gone, so that it can take the focus.
  const choice = useRef<() => unknown>(undefined);
  const [opener] = useState(document.activeElement);
  const choose = (run: () => unknown) => () => {
    choice.current = run;
    onClose();
  };
  function afterClose(event: Event) {
    event.preventDefault();
    if (opener instanceof HTMLElement) opener.focus();
    choice.current?.();
  }
  function searchEverything() {
    setSearchText(query);
    return runAction("chats.search");
  }

  const actionGroup = actions.length > 0 && (
    <Command.Group key="actions" heading={t("actions")} className={groupClass}>
      {actions.map(({ id, icon, label, shortcut }) => (
        <Entry key={id} value={id} icon={icon} label={t(label)} onSelect={choose(() => runAction(id))}>
          {shortcut && <Kbd shortcut={shortcut} />}
        </Entry>
      ))}
    </Command.Group>
  );
  const chatGroup = chats.length > 0 && (
    <Command.Group key="chats" heading={t(query ? "chats" : "recent")} className={groupClass}>
      {chats.slice(0, shown).map((chat) => (
        <Entry
          key={chat.id}
          value={chat.id}
          icon={MessageSquare}
          label={titleOf(chat)}
          onSelect={choose(() => openChat(chat.id))}
        >
          <span className="flex max-w-56 whitespace-pre text-ink-faint text-xs">
            <span className="truncate">{baseName(chat.folder)}</span> · {formatRelative(chat.updatedAtMs)}
          </span>
        </Entry>
      ))}
      {chats.length > shown && (
        <Entry
          value="more"
          icon={ChevronsDown}
          label={t("more", { count: chats.length - shown })}
          onSelect={() => setShown(shown + chatsInStep)}
        />
      )}
    </Command.Group>
  );

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 flex items-start justify-center bg-scrim px-6 pt-[12vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onCloseAutoFocus={afterClose}
            onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
            className={cn(floatingClass, "w-full max-w-xl overflow-hidden")}
          >
            <Dialog.Title className="sr-only">{t("title")}</Dialog.Title>
            <Command label={t("placeholder")} shouldFilter={false} vimBindings={false} loop>
              <div className="flex items-center gap-2.5 border-b px-3.5">
                <Search className="text-ink-faint" />
                <Command.Input
                  value={query}
                  onValueChange={(text) => {
                    setQuery(text);
                    setShown(chatsAtFirst);
                  }}
                  placeholder={t("placeholder")}
                  className="h-12 min-w-0 flex-1 text-base outline-none"
                />
              </div>
              <Command.List label={t("title")} className="max-h-[min(26rem,65vh)] scroll-py-1 overflow-y-auto p-1">
                {query ? [actionGroup, chatGroup] : [chatGroup, actionGroup]}
                {query.trim() && (
                  <Entry
                    value="search"
                    icon={Search}
                    label={t("search", { query })}
                    onSelect={choose(searchEverything)}
                  />
                )}
              </Command.List>
            </Command>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
