import { ArrowUp, ChevronDown, CornerDownRight, ListEnd, type LucideIcon, Square, StickyNote, Zap } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Delivery } from "@/bridge/generated/chat";
import { useChat } from "@/chat";
import { useAction } from "@/state/actions";
import { focusComposer, isBlank, stopTurn, useDraft } from "@/state/draft";
import { IconButton, Menu, MenuItem, toastError } from "@/ui";

/** The ways to send. While nothing runs, all but a note are the same. */
export const deliveries: { value: Delivery; icon: LucideIcon; shortcut?: string }[] = [
  { value: "join", icon: CornerDownRight, shortcut: "enter" },
  { value: "next", icon: ListEnd, shortcut: "alt+enter" },
  { value: "interrupt", icon: Zap, shortcut: "mod+shift+enter" },
  { value: "note", icon: StickyNote },
];

const stopShortcut = "mod+.";

interface SendButtonsProps {
  chatId: string;
  /** Whether files are still being copied. */
  attaching: boolean;
  onSend: (delivery: Delivery) => void;
}

export function SendButtons({ chatId, attaching, onSend }: SendButtonsProps) {
  const { t } = useTranslation("composer");
  const ready = !useDraft(chatId, isBlank) && !attaching;
  const { busy, stopping } = useChat(chatId, ({ status }) => ({
    busy: status !== "idle",
    stopping: status === "stopping",
  }));
  function stop() {
    focusComposer();
    return stopTurn(chatId).catch(toastError);
  }
  useAction({ id: "chat.stop", label: "composer:stop", icon: Square, shortcut: stopShortcut, run: stop }, busy);

  return (
    <div className="flex shrink-0 items-center gap-1.5">
      {busy && (
        <IconButton
          variant="secondary"
          icon={Square}
          label={t("stop")}
          shortcut={stopShortcut}
          busy={stopping}
          onClick={stop}
          className="[&_rect]:origin-center [&_rect]:scale-75 [&_rect]:fill-current"
        />
      )}
      <div className="flex gap-px *:disabled:bg-selected *:disabled:text-ink-soft">
        <IconButton
          variant="primary"
          icon={ArrowUp}
          label={t("send")}
          disabled={!ready}
          onClick={() => onSend("join")}
          className="rounded-r-none disabled:pointer-events-none"
        />
        <Menu
          side="top"
          align="end"
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            focusComposer();
          }}
          trigger={
            <IconButton
              variant="primary"
              icon={ChevronDown}
              label={t("otherWays")}
              disabled={!ready}
              className="w-5! rounded-l-none [&_svg]:size-3.5"
            />
          }
        >
          {deliveries
            .filter(({ value }) => busy || value === "note")
            .map(({ value, icon, shortcut }) => (
              <MenuItem
                key={value}
                icon={icon}
                shortcut={shortcut}
                description={t(`delivery.${value}.hint`)}
                onSelect={() => onSend(value)}
              >
                {t(`delivery.${value}.label`)}
              </MenuItem>
            ))}
        </Menu>
      </div>
    </div>
  );
}
