import { ChevronDown, Folder } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Change } from "@/bridge/generated/rewind";
import { baseName } from "@/i18n";
import { Checkbox, cn, IconButton, VirtualList } from "@/ui";
import { PathLabel } from "./PathLabel";
import { isChosen, type Toggles } from "./toggles";
import { byFolder, countedAs, describeReason } from "./words";

/** So few files are listed plainly, without folders or a way to tick them all. */
const few = 7;
const rowRem = 1.75;

type Row = { folder: string; changes: Change[] } | { change: Change; nested?: boolean };

/** The changes by folder, where there is more than one. A folder's only change stands for itself. */
function rowsOf(changes: Change[], unfolded: string[]): Row[] {
  const folders = byFolder(changes);
  return [...folders].flatMap(([folder, inside]): Row[] => {
    if (folders.size === 1 || inside.length === 1) return inside.map((change) => ({ change }));
    const files = unfolded.includes(folder) ? inside.map((change) => ({ change, nested: true })) : [];
    return [{ folder, changes: inside }, ...files];
  });
}

interface TickProps {
  changes: Change[];
  toggles: Toggles;
  note: string;
  children: ReactNode;
}

/** One box for some changes. Those that cannot be undone have none. */
function Tick({ changes, toggles, note, children }: TickProps) {
  const free = changes.filter((change) => !change.fixed);
  const chosen = free.filter((change) => isChosen(change, toggles)).length;
  const label = (
    <span className="flex justify-between gap-4">
      {children}
      <span className="max-w-1/2 shrink-0 truncate text-ink-faint tabular-nums" title={note}>
        {note}
      </span>
    </span>
  );
  if (free.length === 0) return <div className="min-w-0 flex-1">{label}</div>;
  return (
    <Checkbox
      className="min-w-0 flex-1"
      checked={chosen === free.length || (chosen > 0 && "indeterminate")}
      onChange={(on) => toggles.flip(free.filter((change) => isChosen(change, toggles) !== on).map(({ id }) => id))}
      label={label}
    />
  );
}

/** The files behind one line of a rewind's preview, to tick singly, by folder or all at once. */
export function FileRows({ changes, total, toggles }: { changes: Change[]; total: number; toggles: Toggles }) {
  const { t } = useTranslation("undo");
  const [unfolded, setUnfolded] = useState<string[]>([]);
  const rowClass = "flex h-7 items-center gap-1 pr-1 pl-0.5";

  function noteOn(change: Change) {
    if (change.reason) return describeReason(t, change.reason);
    if (!isChosen(change, toggles)) return t("row.stays");
    if (change.from === baseName(change.path)) return t("row.backToTop");
    if (change.from) return t("row.backTo", { path: change.from });
    return change.chosen ? "" : t(`row.${countedAs(change)}`);
  }

  function tally(some: Change[]) {
    const chosen = some.filter((change) => isChosen(change, toggles)).length;
    if (chosen === 0) return t("row.stays");
    return t(chosen === some.length ? "row.files" : "row.someFiles", { count: some.length, chosen });
  }

  function draw(row: Row) {
    if ("change" in row) {
      return (
        <div key={row.change.id} className={cn(rowClass, row.nested && "pl-7!")}>
          <Tick changes={[row.change]} toggles={toggles} note={noteOn(row.change)}>
            <PathLabel path={row.nested ? baseName(row.change.path) : row.change.path} />
          </Tick>
        </div>
      );
    }
    const open = unfolded.includes(row.folder);
    const name = row.folder || t("changes.topFolder");
    return (
      <div key={`folder:${row.folder}`} className={rowClass}>
        <Tick changes={row.changes} toggles={toggles} note={tally(row.changes)}>
          <span className="flex min-w-0 items-center gap-1.5">
            <Folder className="text-ink-faint" />
            <PathLabel path={name} />
          </span>
        </Tick>
        <IconButton
          size="sm"
          icon={ChevronDown}
          label={t("row.filesIn", { name })}
          aria-expanded={open}
          className={open ? "rotate-180" : undefined}
          onClick={() =>
            setUnfolded(open ? unfolded.filter((other) => other !== row.folder) : [...unfolded, row.folder])
          }
        />
      </div>
    );
  }

  if (total <= few) return changes.map((change) => draw({ change }));
  const rows = rowsOf(changes, unfolded);
  return (
    <>
      {total === changes.length && changes.some((change) => !change.fixed) && (
        <div className={cn(rowClass, "my-0.5 border-b font-medium")}>
          <Tick changes={changes} toggles={toggles} note="">
            {t("row.all")}
          </Tick>
        </div>
      )}
      <VirtualList data={rows} tabIndex={0} style={{ height: `min(${rows.length * rowRem}rem, 32vh)` }}>
        {draw}
      </VirtualList>
      {total > changes.length && (
        <p className="py-1 text-ink-faint">{t("unlisted", { count: total - changes.length })}</p>
      )}
    </>
  );
}
