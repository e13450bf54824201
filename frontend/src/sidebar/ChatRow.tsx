import { Check, CornerDownRight, Ellipsis, Hand, SquareCheck, SquareTerminal } from "lucide-react";
import { type MouseEvent, memo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Chat } from "@/bridge/generated/history";
import { titleOf } from "@/history/commands";
import { ChatMenuItems } from "@/history/menu";
import { cn, IconButton, Menu, MenuItem, MenuSeparator, Spinner } from "@/ui";
import { toggle } from "./selection";

export type Mark = "needsYou" | "running" | "unread" | "terminal";

const marks = {
  needsYou: <Hand className="size-3.5 text-attention-ink" />,
  running: <Spinner className="size-3.5 text-ink-faint" />,
  unread: <span className="size-2 rounded-full bg-accent" />,
  terminal: <SquareTerminal className="size-3.5 text-ink-faint" />,
};

const deepestIndent = 3;

interface ChatRowProps {
  chat: Chat;
  depth: number;
  mark?: Mark;
  current: boolean;
  /** Undefined unless the user is choosing several chats. */
  chosen?: boolean;
  /** Whether Tab stops here; the arrow keys reach the other rows. */
  tabStop: boolean;
  onActivate: (chatId: string, event: MouseEvent) => void;
}

export const ChatRow = memo(function ChatRow({
  chat,
  depth,
  mark,
  current,
  chosen,
  tabStop,
  onActivate,
}: ChatRowProps) {
  const { t } = useTranslation("sidebar");
  // A menu costs more than the rest of a row, so a row gets one when it is first approached.
  const [approached, setApproached] = useState(false);
  const [menuOpen, setMenuOpen] = useState(false);
  const title = titleOf(chat);
  const markId = `mark-${chat.id}`;
  const choosing = chosen !== undefined;
  const options = (
    <IconButton
      size="sm"
      icon={Ellipsis}
      label={t("options")}
      tabIndex={tabStop ? 0 : -1}
      className="absolute top-0.5 right-2.5 opacity-0 focus-visible:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
    />
  );
  return (
    <div className="group relative px-2 pb-px" onPointerEnter={() => setApproached(true)}>
      <button
        type="button"
        data-row={chat.id}
        tabIndex={tabStop ? 0 : -1}
        title={`${title}\n${chat.folder}`}
        aria-label={title}
        aria-describedby={mark && markId}
        aria-current={current && "page"}
        aria-pressed={chosen}
        onFocus={() => setApproached(true)}
        onClick={(event) => onActivate(chat.id, event)}
        onContextMenu={(event) => {
          event.preventDefault();
          setMenuOpen(true);
        }}
        style={depth > 1 ? { paddingLeft: `${Math.min(depth, deepestIndent) * 0.75}rem` } : undefined}
        className={cn(
          "flex h-8 w-full items-center gap-2 rounded-lg px-2.5 text-left -outline-offset-2",
          (choosing ? chosen : current) ? "bg-selected" : "group-hover:bg-hover",
          !choosing && "group-hover:pr-8 group-has-aria-expanded:pr-8",
          mark === "unread" && "font-semibold",
        )}
      >
        {choosing && (
          <span
            className={cn(
              "flex size-4 shrink-0 items-center justify-center rounded border text-on-accent",
              chosen ? "border-accent bg-accent" : "border-control bg-surface",
            )}
          >
            {chosen && <Check className="size-3 stroke-3" />}
          </span>
        )}
        {depth > 0 && <CornerDownRight className="size-3.5 text-ink-faint" />}
        <span className="flex-1 truncate">{title}</span>
        {mark && (
          <span id={markId} role="img" aria-label={t(`marks.${mark}`)} className="flex w-3.5 shrink-0 justify-center">
            {marks[mark]}
          </span>
        )}
      </button>
      {approached && !choosing && (
        <Menu side="right" sticky="always" trigger={options} open={menuOpen} onOpenChange={setMenuOpen}>
          <ChatMenuItems chat={chat} />
          <MenuSeparator />
          <MenuItem icon={SquareCheck} onSelect={() => toggle(chat.id)}>
            {t("selection.start")}
          </MenuItem>
        </Menu>
      )}
    </div>
  );
});
