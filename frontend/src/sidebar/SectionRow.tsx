import { ChevronRight, Folder } from "lucide-react";
import { useTranslation } from "react-i18next";
import { baseName, formatDate, formatNumber } from "@/i18n";
import { nextWaitingShortcut } from "@/state/waiting";
import { cn, Kbd } from "@/ui";
import type { Row } from "./rows";

interface SectionRowProps {
  row: Exclude<Row, { depth: number }>;
  tabStop: boolean;
  onToggle: () => void;
}

export function SectionRow({ row: { key, section, count, folded }, tabStop, onToggle }: SectionRowProps) {
  const { t } = useTranslation("sidebar");
  let label = t(`sections.${section.kind}`);
  if (section.kind === "older") label = formatDate(section.monthMs, { month: "long", year: "numeric" });
  if (section.kind === "folder" && section.folder) label = baseName(section.folder);
  return (
    <h2 className="px-2 pt-2">
      <button
        type="button"
        data-row={key}
        tabIndex={tabStop ? 0 : -1}
        aria-expanded={!folded}
        title={section.kind === "folder" ? section.folder : undefined}
        onClick={onToggle}
        className={cn(
          "group flex h-6 w-full items-center gap-1.5 rounded-md px-2.5 font-medium text-xs -outline-offset-2",
          section.kind === "needsYou" ? "text-attention-ink" : "text-ink-faint hover:text-ink",
        )}
      >
        {section.kind === "folder" && <Folder className="size-3.5" />}
        <span className="truncate">{label}</span>
        <ChevronRight
          className={cn(
            "size-3",
            !folded && "rotate-90 opacity-0 group-hover:opacity-100 group-focus-visible:opacity-100",
          )}
        />
        {section.kind === "needsYou" && !folded && (
          <span aria-hidden title={t("app:actions.nextWaiting")} className="ml-auto">
            <Kbd shortcut={nextWaitingShortcut} />
          </span>
        )}
        {folded && (
          <span aria-hidden className="ml-auto tabular-nums">
            {formatNumber(count)}
          </span>
        )}
      </button>
    </h2>
  );
}
