import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  description?: ReactNode;
  className?: string;
  /** Buttons that lead on. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, description, className, children }: EmptyStateProps) {
  return (
    <div
      className={clsx("flex flex-1 flex-col items-center justify-center px-6 py-10 text-center short:py-3", className)}
    >
      <span className="mb-3 flex size-11 items-center justify-center rounded-xl bg-hover text-ink-faint short:hidden">
        <Icon className="size-5" />
      </span>
      <p className="font-medium text-base">{title}</p>
      {description && <div className="mt-1 max-w-xs text-balance text-ink-faint">{description}</div>}
      {children && <div className="mt-4 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
