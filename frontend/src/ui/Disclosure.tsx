import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface DisclosureProps {
  label: ReactNode;
  defaultOpen?: boolean;
  className?: string;
  /** Drawn only while open. */
  children: ReactNode;
}

/** Detail on request. */
export function Disclosure({ label, defaultOpen = false, className, children }: DisclosureProps) {
  const [open, setOpen] = useState(defaultOpen);
  return (
    <div className={className}>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex items-center gap-1 rounded pr-1 text-left text-ink-soft hover:text-ink"
      >
        <ChevronRight className={clsx("size-3.5", open && "rotate-90")} />
        {label}
      </button>
      {open && <div className="mt-2">{children}</div>}
    </div>
  );
}
