import { ChevronDown, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "@/ui";

const tones = {
  accent: "bg-accent-soft text-accent-ink",
  neutral: "bg-hover text-ink-faint",
  attention: "bg-attention-soft text-attention-ink",
};

interface OutcomeProps {
  icon: LucideIcon;
  tone: keyof typeof tones;
  /** One sentence that says what will happen. */
  title: string;
  hint?: string;
  /** Takes the hint's place while the files are folded away. */
  names?: string;
  defaultOpen?: boolean;
  /** The files that it is about. */
  children?: ReactNode;
}

/** One line of a rewind's preview. */
export function Outcome({ icon: Icon, tone, title, hint, names, defaultOpen = false, children }: OutcomeProps) {
  const [open, setOpen] = useState(defaultOpen);
  const line = (
    <>
      <span className={cn("flex size-7 shrink-0 items-center justify-center rounded-lg", tones[tone])}>
        <Icon />
      </span>
      <span className="min-w-0 flex-1">
        <span className={cn("block", tone === "neutral" ? "text-ink-soft" : "font-medium")}>{title}</span>
        {names && !open ? (
          <span className="block truncate text-ink-faint">{names}</span>
        ) : (
          hint && <span className="block text-ink-faint">{hint}</span>
        )}
      </span>
    </>
  );
  const frame = "flex min-h-12 w-full items-center gap-3 px-3 py-1.5 text-left";
  if (!children) return <div className={frame}>{line}</div>;
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className={cn(frame, "group rounded-xl -outline-offset-2")}
      >
        {line}
        <ChevronDown className={cn("text-ink-faint group-hover:text-ink", open && "rotate-180")} />
      </button>
      {open && <div className="pr-3 pb-2 pl-13">{children}</div>}
    </div>
  );
}
