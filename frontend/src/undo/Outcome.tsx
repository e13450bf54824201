import { ChevronDown, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { baseName } from "@/i18n";
import { cn, FileName } from "@/ui";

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
  /** The first is named while the files are folded away. */
  paths?: string[];
  defaultOpen?: boolean;
  /** The files that it is about. */
  children?: ReactNode;
}

/** A headed list of outcomes. */
export function Outcomes({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="flex flex-col gap-1.5">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h3 className="font-semibold">{title}</h3>
        {aside}
      </div>
      <div className="divide-y rounded-xl border border-line-strong">{children}</div>
    </section>
  );
}

/** One line of a rewind's preview. */
export function Outcome({ icon: Icon, tone, title, hint, paths = [], defaultOpen = false, children }: OutcomeProps) {
  const [open, setOpen] = useState(defaultOpen);
  const { t } = useTranslation("undo");
  const [first] = paths;
  const line = (
    <>
      <span className={cn("flex size-7 shrink-0 items-center justify-center rounded-lg", tones[tone])}>
        <Icon />
      </span>
      <span className={cn("min-w-0 tabular-nums", tone === "neutral" ? "text-ink-soft" : "font-medium")}>{title}</span>
      <span className="flex min-w-0 flex-1 justify-end gap-1 overflow-hidden pl-2 text-ink-faint cramped:invisible">
        {!open && first && <FileName name={baseName(first)} />}
        {!open && paths.length > 1 && <span className="shrink-0">{t("plan.andOthers")}</span>}
      </span>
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
        <div className={cn(frame, "pr-3")}>{line}</div>
      )}
      {(children ? open : hint) && (
        <div className="pr-3 pb-2 pl-12">
          <p className="text-ink-faint">{hint}</p>
          {children}
        </div>
      )}
    </div>
  );
}
