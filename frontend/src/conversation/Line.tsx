import { ChevronRight, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn, Spinner } from "@/ui";

interface LineProps {
  icon: LucideIcon;
  busy?: boolean;
  label: ReactNode;
  /** Follows the label, and is never cut. */
  aside?: ReactNode;
  /** With it, the line unfolds to show its children. */
  fold?: [open: boolean, toggle: () => void];
  children?: ReactNode;
}

/** One quiet line of the conversation, with detail on request. */
export function Line({ icon: Icon, busy, label, aside, fold, children }: LineProps) {
  const mark = busy ? <Spinner className="text-accent-ink" /> : <Icon className="text-ink-faint" />;
  if (!fold) {
    return (
      <div className="flex gap-2 py-1 text-ink-soft">
        <span className="pt-0.5">{mark}</span>
        <span className="min-w-0 wrap-anywhere">{label}</span>
        {aside}
      </div>
    );
  }
  const [open, toggle] = fold;
  return (
    <>
      <button
        type="button"
        data-fold
        aria-expanded={open}
        onClick={toggle}
        className="-ml-1.5 flex h-7 max-w-full items-center gap-2 rounded-md px-1.5 text-left text-ink-soft hover:bg-hover hover:text-ink"
      >
        {mark}
        {/* WebKit misplaces a search highlight that falls on unselectable text. */}
        <span className="select-text truncate">{label}</span>
        {aside}
        <ChevronRight className={cn("-ml-1 size-3.5 text-ink-faint", open && "rotate-90")} />
      </button>
      {open && <div className="mt-0.5 mb-1.5 ml-1.75 flex flex-col gap-2 border-l pl-4">{children}</div>}
    </>
  );
}
