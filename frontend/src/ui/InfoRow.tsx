import type { ReactNode } from "react";

/** A line of a Section that only informs, or whose buttons carry their own names. */
export function InfoRow({
  title,
  description,
  children,
}: {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="flex items-center justify-between gap-x-6 gap-y-2 px-4 py-3 cramped:flex-wrap">
      <div className="min-w-0 wrap-anywhere">
        <div className="font-medium">{title}</div>
        {description && <div className="text-ink-faint">{description}</div>}
      </div>
      {children && <div className="flex shrink-0 items-center gap-2">{children}</div>}
    </div>
  );
}
