import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Spinner } from "./Progress";
import { Tooltip } from "./Tooltip";

const variants = {
  primary: "bg-accent text-on-accent enabled:hover:bg-accent-hover",
  secondary: "border border-line-strong bg-surface text-ink enabled:hover:bg-sunken",
  ghost:
    "text-ink-soft enabled:hover:bg-hover enabled:hover:text-ink aria-expanded:bg-hover aria-pressed:bg-selected aria-pressed:text-ink",
  danger: "bg-danger text-on-accent enabled:hover:bg-danger-hover",
};

const shape =
  "inline-flex shrink-0 items-center justify-center font-medium whitespace-nowrap disabled:opacity-45 aria-disabled:opacity-60";
const sizes = {
  sm: "h-7 gap-1.5 rounded-md px-2.5 text-sm",
  md: "h-8 gap-1.5 rounded-lg px-3 text-sm",
  lg: "h-10 gap-2 rounded-lg px-4 text-base",
};
const squares = { sm: "size-7 rounded-md", md: "size-8 rounded-lg", lg: "size-10 rounded-lg" };

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
  icon?: LucideIcon;
  /** Shows a spinner and takes no clicks. */
  busy?: boolean;
}

export function Button({
  variant = "secondary",
  size = "md",
  icon: Icon,
  busy,
  disabled,
  className,
  children,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(shape, sizes[size], variants[variant], className)}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** The accessible name and the tooltip. */
  label: string;
  /** Says more in the tooltip. */
  hint?: string;
  shortcut?: string;
}

export function IconButton({
  variant = "ghost",
  size = "md",
  icon: Icon,
  label,
  hint,
  shortcut,
  busy,
  disabled,
  className,
  ...rest
}: IconButtonProps) {
  return (
    <Tooltip label={label} hint={hint} shortcut={shortcut}>
      <button
        type="button"
        aria-label={label}
        aria-description={hint}
        disabled={disabled || busy}
        className={clsx(shape, squares[size], variants[variant], className)}
        {...rest}
      >
        {busy ? <Spinner /> : <Icon />}
      </button>
    </Tooltip>
  );
}
