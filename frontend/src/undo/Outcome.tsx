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
  /** Shown while the files are folded away. */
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
      <span className={cn("min-w-0 tabular-nums", tone === "neutral" ? "text-ink-soft" : "font-medium")}>{title}</span>
      <span className="min-w-0 flex-1 truncate text-right text-ink-faint">{!open && names}</span>
    </>
  );
  const frame = "flex min-h-10 w-full items-center gap-2.5 px-2.5 py-1 text-left";
  return (
    <div>
      {children ? (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className={cn(frame, "group rounded-xl -outline-offset-2")}
        >
          {line}
          <ChevronDown className={cn("text-ink-faint group-hover:text-ink", open && "rotate-180")} />
        </button>
      ) : (
        <div className={frame}>{line}</div>
      )}
      {(children ? open : hint) && (
        <div className="-mt-1.5 pr-3 pb-2 pl-12">
          <p className="text-ink-faint">{hint}</p>
          {children}
        </div>
      )}
    </div>
  );
}
