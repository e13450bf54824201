import i18next from "i18next";
import { CircleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { errorMessage } from "@/i18n";
import { Button, IconButton } from "./Button";
import { floatingClass } from "./Menu";
import { Spinner } from "./Progress";

interface ToastOptions {
  /** Adds an Undo button. */
  undo?: () => unknown;
  action?: { label: string; run: () => unknown };
  /** Called when the toast goes without its button having been pressed. */
  onExpire?: () => void;
  failed?: boolean;
  /** It stays, with a spinner, until it is removed. */
  working?: boolean;
}

interface Toast extends ToastOptions {
  id: number;
  message: string;
}

const shownMs = 5000;
const shownWithButtonMs = 10_000;

const useToasts = create<Toast[]>(() => []);
let lastId = 0;

/** Shows a passing message. */
export function toast(message: string, options: ToastOptions = {}): void {
  const action = options.undo ? { label: i18next.t("ui:undo"), run: options.undo } : options.action;
  useToasts.setState((toasts) => {
    // News gives way to newer news; what offers a button, or reports another failure, stays.
    const others = toasts.filter(
      (shown) => shown.action || shown.onExpire || shown.working || (shown.failed && shown.message !== message),
    );
    return [...others, { ...options, action, message, id: ++lastId }];
  }, true);
}

/** Reports a failed action that has no place of its own for an error: `.catch(toastError)`. */
export function toastError(error: unknown): void {
  toast(errorMessage(error), { failed: true });
}

/** Work that a menu starts has already waited for the menu to close. */
const atOnceMs = 20;

/** Says what is going on until `work` is over, unless that is at once. */
export function toastWhile<Result>(message: string, work: Promise<Result>): Promise<Result> {
  const shown = { id: ++lastId, message, working: true };
  const timer = setTimeout(() => useToasts.setState((toasts) => [...toasts, shown], true), atOnceMs);
  return work.finally(() => {
    clearTimeout(timer);
    remove(shown);
  });
}

function remove(toast: Toast) {
  useToasts.setState((toasts) => toasts.filter((shown) => shown !== toast), true);
}

function expire(toast: Toast) {
  remove(toast);
  toast.onExpire?.();
}

function ToastView({ toast }: { toast: Toast }) {
  const { t } = useTranslation("ui");
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held || toast.working) return;
    const timer = setTimeout(() => expire(toast), toast.action || toast.failed ? shownWithButtonMs : shownMs);
    return () => clearTimeout(timer);
  }, [toast, held]);

  async function act() {
    remove(toast);
    await toast.action?.run();
  }

  return (
    <li
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
      className={`${floatingClass} pointer-events-auto flex animate-appear items-center gap-2 py-1.5 pr-1.5 pl-3.5`}
    >
      {toast.working && <Spinner className="text-ink-faint" />}
      {toast.failed && <CircleAlert className="text-attention-ink" />}
      <span className="mr-2 min-w-0 flex-1 py-1 wrap-anywhere">{toast.message}</span>
      {toast.action && (
        <Button size="sm" onClick={() => act().catch(toastError)}>
          {toast.action.label}
        </Button>
      )}
      <IconButton size="sm" icon={X} label={t("dismiss")} onClick={() => expire(toast)} />
    </li>
  );
}

/** Shows the toasts at the bottom of the window, or with `high` at its top. */
export function Toaster({ high }: { high?: boolean }) {
  const toasts = useToasts();
  // Only a failure may cover a dialog.
  const layer = toasts.some((toast) => toast.failed) ? "z-50" : "z-30";
  return (
    <ul
      aria-live="polite"
      className={`pointer-events-none fixed inset-x-4 ${high ? "top-15" : "bottom-5"} mx-auto flex w-fit max-w-lg flex-col gap-1.5 ${layer}`}
    >
      {toasts.map((toast) => (
        <ToastView key={toast.id} toast={toast} />
      ))}
    </ul>
  );
}
