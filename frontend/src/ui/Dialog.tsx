import { clsx } from "clsx";
import { type LucideIcon, X } from "lucide-react";
import { Dialog as Base } from "radix-ui";
import { type ComponentProps, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";
import { isComposing } from "./keys";
import { floatingClass } from "./Menu";
import { MoreBelow } from "./MoreBelow";
import { ErrorNotice } from "./Notice";
import { useAttempt } from "./useAttempt";

const widths = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-3xl", xl: "max-w-5xl" };
const iconTones = {
  neutral: "bg-accent-soft text-accent-ink",
  attention: "bg-attention-soft text-attention-ink",
  danger: "bg-danger-soft text-danger-ink",
};

export interface DialogProps extends Omit<ComponentProps<typeof Base.Content>, "title" | "asChild"> {
  open?: boolean;
  /** Called for Escape, the close button and a click outside. Without it only the footer's buttons lead out. */
  onClose?: () => void;
  /** The heading and the accessible name. */
  title: string;
  description?: ReactNode;
  icon?: LucideIcon;
  tone?: keyof typeof iconTones;
  size?: keyof typeof widths;
  /** Buttons, the main one last. */
  footer?: ReactNode;
}

/** A modal dialog whose body scrolls. Other props, such as `role="alertdialog"`, go to its frame. */
export function Dialog({ open = true, ...props }: DialogProps) {
  return open && <OpenDialog {...props} />;
}

/** How soon a double click's second half follows. Chromium's pointer events do not tell it from a first. */
const doubleClickMs = 500;

/** What has the focus or, since a menu's items go with it, what opened that menu. */
function currentOpener(): Element | null {
  const trigger = document.activeElement?.closest('[role="menu"]')?.getAttribute("aria-labelledby");
  return trigger ? document.getElementById(trigger) : document.activeElement;
}

function OpenDialog({
  onClose,
  title,
  description,
  icon: Icon,
  tone = "neutral",
  size = "md",
  footer,
  className,
  children,
  ...frame
}: Omit<DialogProps, "open">) {
  const { t } = useTranslation("ui");
  const [opener] = useState(currentOpener);
  const [openedAtMs] = useState(() => performance.now());

  function restoreFocus() {
    if (document.activeElement === document.body && opener instanceof HTMLElement)
      opener.focus({ preventScroll: true });
  }

  return (
    <Base.Root open onOpenChange={() => onClose?.()}>
      <Base.Portal>
        <Base.Overlay className="fixed inset-0 z-40 flex items-center justify-center bg-scrim p-6 short:p-2">
          <Base.Content
            onCloseAutoFocus={restoreFocus}
            onPointerDownOutside={(event) => performance.now() - openedAtMs < doubleClickMs && event.preventDefault()}
            onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
            className={clsx(
              floatingClass,
              "relative flex max-h-full w-full flex-col text-pretty pb-5",
              // With little room it all scrolls as one, so that the buttons come after what they answer.
              "short:overflow-y-auto short:*:shrink-0",
              widths[size],
              tone === "danger" && "border-danger-line",
              className,
            )}
            {...(description ? {} : { "aria-describedby": undefined })}
            {...frame}
          >
            <div className="flex gap-3 pt-5 pr-12 pl-5">
              {Icon && (
                <span
                  className={clsx(
                    "flex size-9 shrink-0 items-center justify-center rounded-full cramped:hidden",
                    iconTones[tone],
                  )}
                >
                  <Icon className="size-4.5" />
                </span>
              )}
              <div className="min-w-0 self-center wrap-anywhere">
                <Base.Title className="font-semibold text-lg">{title}</Base.Title>
                {description && (
                  <Base.Description asChild>
                    <div className="mt-1 text-ink-soft">{description}</div>
                  </Base.Description>
                )}
              </div>
            </div>
            {children && (
              <div className="scroll-edges mt-3 flex min-h-0 flex-col gap-4 overflow-y-auto px-5 py-1 *:shrink-0">
                {children}
              </div>
            )}
            {footer && <div className="mt-4 flex flex-wrap items-center justify-end gap-2 px-5">{footer}</div>}
            <MoreBelow endsInButtons />
            {onClose && (
              <Base.Close
                aria-label={t("close")}
                className="absolute top-4.5 right-4 rounded-md p-1.5 -outline-offset-2 text-ink-faint hover:bg-hover hover:text-ink"
              >
                <X />
              </Base.Close>
            )}
          </Base.Content>
        </Base.Overlay>
      </Base.Portal>
    </Base.Root>
  );
}

interface ConfirmProps extends Pick<DialogProps, "open" | "title" | "description" | "icon" | "children"> {
  confirmLabel: string;
  /** For what cannot be taken back. */
  danger?: boolean;
  /** The dialog waits for a promise, shows its error, and closes once it succeeds. */
  onConfirm: () => unknown;
  onClose: () => void;
}

export function Confirm({ confirmLabel, danger, onConfirm, children, ...dialog }: ConfirmProps) {
  const { t } = useTranslation("ui");
  const { busy, error, run, reset } = useAttempt();

  function close() {
    reset();
    dialog.onClose();
  }

  async function confirm() {
    await onConfirm();
    close();
  }

  const footer = (
    <>
      <Button onClick={close}>{t("cancel")}</Button>
      <Button variant={danger ? "danger" : "primary"} busy={busy} onClick={() => run(confirm)}>
        {confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog
      role="alertdialog"
      size="sm"
      tone={danger ? "danger" : "neutral"}
      footer={footer}
      {...dialog}
      onClose={close}
    >
      {(children || error !== undefined) && (
        <>
          {children}
          <ErrorNotice error={error} />
        </>
      )}
    </Dialog>
  );
}
