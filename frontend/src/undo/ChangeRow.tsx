import { ChevronRight, Eye, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Undo, useQuery } from "@/bridge";
import type { Change, Version } from "@/bridge/generated/rewind";
import { formatBytes } from "@/i18n";
import { openPanel } from "@/state/navigation";
import { Button, cn, ErrorNotice, Pending } from "@/ui";
import { DiffStat, DiffView } from "@/ui/DiffView";
import { PathLabel } from "./PathLabel";
import { openRewind } from "./store";
import { UndoneBadge } from "./UndoneBadge";
import { countedAs, describeChange, describeReason, kindIcons } from "./words";

function Side({ label, version, image }: { label: string; version: Version; image?: string }) {
  const { t } = useTranslation("undo");
  let what = formatBytes(version.bytes);
  if (version.target) what = t("changes.link", { target: version.target });
  else if (version.isDir) what = t("changes.folder");
  return (
    <figure className="min-w-0 flex-1 overflow-hidden rounded-lg border bg-surface">
      {image && <img src={image} alt={label} className="h-36 w-full border-b bg-sunken object-scale-down" />}
      <figcaption className="flex justify-between gap-2 px-2.5 py-1.5 text-xs">
        <span className="shrink-0 text-ink-faint">{label}</span>
        <span className="min-w-0 wrap-anywhere">{what}</span>
      </figcaption>
    </figure>
  );
}

function Comparison({ change: { id, kind, before, after } }: { change: Change }) {
  const { t } = useTranslation("undo");
  const { data, error, reload } = useQuery(() => Undo.CompareVersions(before, after), [id]);
  if (!data) return error ? <ErrorNotice error={error} onRetry={reload} /> : <Pending className="mx-auto" />;
  if (data.diff) return <DiffView diff={data.diff} />;
  const same = kind === "moved" || kind === "details";
  return (
    <div className="flex items-start gap-2">
      {kind !== "created" && !same && <Side label={t("changes.before")} version={before} image={data.beforeImage} />}
      {kind !== "deleted" && (
        <Side label={t(same ? "changes.sameContent" : "changes.after")} version={after} image={data.afterImage} />
      )}
    </div>
  );
}

interface RowButtonProps {
  icon: ReactNode;
  path: string;
  caption: string;
  open: boolean;
  onToggle: () => void;
  children?: ReactNode;
}

/** A line of the Changes panel that opens. */
export function RowButton({ icon, path, caption, open, onToggle, children }: RowButtonProps) {
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={onToggle}
      className="flex w-full items-center gap-2.5 rounded-lg px-2 py-1.5 text-left -outline-offset-2 hover:bg-hover"
    >
      {icon}
      <span className="min-w-0 flex-1">
        <PathLabel path={path} />
        <span className="block truncate text-ink-faint text-xs">{caption}</span>
      </span>
      {children}
      <ChevronRight className={cn("size-3.5 text-ink-faint", open && "rotate-90")} />
    </button>
  );
}

interface ChangeRowProps {
  change: Change;
  /** The message to rewind to in order to take the change back. */
  since?: string;
  open: boolean;
  onToggle: () => void;
}

/** One change, which opens to show what it was. */
export function ChangeRow({ change, since, open, onToggle }: ChangeRowProps) {
  const { t } = useTranslation("undo");
  const { kind, path, reason, undone } = change;
  const Icon = kindIcons[countedAs(change)];
  const covered = change.standing !== "uncovered";
  const hasContent = covered && kind !== "history" && kind !== "folderCreated" && kind !== "folderDeleted";
  const absent = undone ? ["created", "folderCreated", "moved"] : ["deleted", "folderDeleted"];
  return (
    <div className="px-2">
      <RowButton
        icon={<Icon className={kind === "created" && !undone ? "text-success-ink" : "text-ink-faint"} />}
        path={path}
        caption={describeChange(t, change) + (reason && !covered ? ` · ${describeReason(t, reason)}` : "")}
        open={open}
        onToggle={onToggle}
      >
        {undone ? <UndoneBadge /> : <DiffStat added={change.added} removed={change.removed} />}
      </RowButton>
      {open && (
        <div className="flex flex-col gap-1.5 px-2 pt-1 pb-2">
          {hasContent && <Comparison change={change} />}
          <div className="flex justify-end gap-1">
            {!absent.includes(kind) && (
              <Button size="sm" variant="ghost" icon={Eye} onClick={() => openPanel("files", path)}>
                {t("changes.view")}
              </Button>
            )}
            {since && covered && !undone && (
              <Button size="sm" variant="ghost" icon={Undo2} onClick={() => openRewind({ prompt: since, only: path })}>
                {t("changes.undoThis")}
              </Button>
            )}
          </div>
        </div>
      )}
    </div>
  );
}
