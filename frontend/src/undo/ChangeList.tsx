import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Change, Group, Review } from "@/bridge/generated/rewind";

import { VirtualList } from "@/ui";
import { ChangeRow, RowButton } from "./ChangeRow";
import { UndoneBadge } from "./UndoneBadge";
import { byFolder, describeCounts, kindIcons } from "./words";

/** So few changes are shown opened, and so few moves into one folder are shown singly. */
const few = 3;

type Row =
  | { id: string; heading: Group }
  | { id: string; folder: string; moves: number; undone: number }
  | { id: string; change: Change; nested?: boolean };

/** A group's rows, with the moves into each folder folded into one. */
function rowsOf(group: Group, isUnfolded: (id: string) => boolean): Row[] {
  const rows: Row[] = [{ id: group.standing, heading: group }];
  for (const change of group.changes) if (change.kind !== "moved") rows.push({ id: change.id, change });
  for (const [folder, changes] of byFolder(group.changes.filter(({ kind }) => kind === "moved"))) {
    const [id, nested] = [`${group.standing}/${folder}`, changes.length > few];
    if (nested) rows.push({ id, folder, moves: changes.length, undone: changes.filter(({ undone }) => undone).length });
    if (!nested || isUnfolded(id)) rows.push(...changes.map((change) => ({ id: change.id, change, nested })));
  }
  return rows;
}

function Heading({ group: { standing, counts, total, changes } }: { group: Group }) {
  const { t } = useTranslation("undo");
  return (
    <h2 className="px-4 pt-3 pb-1 font-medium text-ink-soft tabular-nums first-letter:uppercase">
      {standing === "own" ? describeCounts(t, counts) : t(`apart.${standing}`, { count: total })}
      {total > changes.length && (
        <span className="block font-normal text-ink-faint">{t("unlisted", { count: total - changes.length })}</span>
      )}
    </h2>
  );
}

/** The body of the Changes panel. */
export function ChangeList({ review }: { review: Review }) {
  const { t } = useTranslation("undo");
  const [flipped, setFlipped] = useState<Record<string, boolean>>({});
  const isFlipped = (id: string) => Boolean(flipped[id]);
  const startOpen = review.groups.reduce((sum, group) => sum + group.total, 0) <= few;

  function draw(row: Row) {
    const onToggle = () => setFlipped({ ...flipped, [row.id]: !isFlipped(row.id) });
    if ("heading" in row) return <Heading key={row.id} group={row.heading} />;
    if ("change" in row) {
      return (
        <div key={row.id} className={row.nested ? "pl-5" : undefined}>
          <ChangeRow
            change={row.change}
            since={review.since}
            open={startOpen !== isFlipped(row.id)}
            onToggle={onToggle}
          />
        </div>
      );
    }
    return (
      <div key={row.id} className="px-2">
        <RowButton
          icon={<kindIcons.moved className="text-ink-faint" />}
          path={row.folder || t("changes.topFolder")}
          caption={t("changes.movedHere", { count: row.moves })}
          open={isFlipped(row.id)}
          onToggle={onToggle}
        >
          <UndoneBadge undone={row.undone} total={row.moves} />
        </RowButton>
      </div>
    );
  }

  return (
    <VirtualList data={review.groups.flatMap((group) => rowsOf(group, isFlipped))} className="min-h-0 flex-1 pb-2">
      {draw}
    </VirtualList>
  );
}
