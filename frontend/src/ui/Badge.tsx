import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { formatShortcut } from "./keys";

const tones = {
  neutral: "bg-hover text-ink-soft",
  accent: "bg-accent-soft text-accent-ink",
  success: "bg-success-soft text-success-ink",
  attention: "bg-attention-soft text-attention-ink",
  danger: "bg-danger-soft text-danger-ink",
};

export type Tone = keyof typeof tones;

interface BadgeProps extends ComponentProps<"span"> {
  tone?: Tone;
  icon?: LucideIcon;
}

export function Badge({ tone = "neutral", icon: Icon, className, children, ...rest }: BadgeProps) {
  return (
    <span
      className={clsx(
        "inline-flex h-5.5 shrink-0 items-center gap-1 whitespace-nowrap rounded-full px-2 font-medium text-xs",
        tones[tone],
        className,
      )}
      {...rest}
    >
      {Icon && <Icon className="size-3.5" />}
      {children}
    </span>
  );
}

/** A shortcut such as "mod+k", as this system writes it. */
export function Kbd({ shortcut, className }: { shortcut: string; className?: string }) {
  return (
    <kbd
      className={clsx("whitespace-nowrap rounded bg-hover px-1.5 py-0.5 font-sans text-ink-soft text-xs", className)}
    >
      {formatShortcut(shortcut)}
    </kbd>
  );
}
