import type { TFunction } from "i18next";
import {
  FileMinus,
  FilePen,
  FilePlus,
  FolderInput,
  FolderMinus,
  FolderPlus,
  GitBranch,
  type LucideIcon,
} from "lucide-react";
import type { Change, Counts } from "@/bridge/generated/rewind";
import { baseName, formatList } from "@/i18n";

/** A kind of change, as it is counted. */
export type Counted = keyof Counts;

/** In the order in which they are told. */
const countedKinds: readonly Counted[] = [
  "moved",
  "edited",
  "created",
  "deleted",
  "folderCreated",
  "folderDeleted",
  "history",
];

export const kindIcons: Record<Counted, LucideIcon> = {
  moved: FolderInput,
  edited: FilePen,
  created: FilePlus,
  deleted: FileMinus,
  folderCreated: FolderPlus,
  folderDeleted: FolderMinus,
  history: GitBranch,
};

export function countedAs({ kind }: Change): Counted {
  return kind === "details" ? "edited" : kind;
}

/** "14 files moved, 1 created" */
export function describeCounts(t: TFunction<"undo">, counts: Counts): string {
  const parts = countedKinds
    .filter((kind) => counts[kind] > 0)
    .map((kind, position) => t([`${position ? "then" : "counts"}.${kind}`, `counts.${kind}`], { count: counts[kind] }));
  return formatList(parts, { type: "conjunction", style: "narrow" });
}

/** The folder that a changed file is in, which is "" at the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf(baseName(path)) - 1));
}

export function byFolder(changes: readonly Change[]): Map<string, Change[]> {
  const folders = new Map<string, Change[]>();
  for (const change of changes) {
    const folder = folderOf(change.path);
    if (!folders.get(folder)?.push(change)) folders.set(folder, [change]);
  }
  return folders;
}

/** "Edited", "Renamed from a.txt" or "Moved from Inbox" */
export function describeChange(t: TFunction<"undo">, { kind, path, from = "" }: Change): string {
  if (kind !== "moved") return t(`kinds.${kind}`);

  if (folderOf(from) === folderOf(path)) return t("kinds.renamed", { from: baseName(from) });
  if (baseName(from) !== baseName(path)) return t("kinds.moved", { from });
  return folderOf(from) ? t("kinds.moved", { from: folderOf(from) }) : t("kinds.movedFromTop");
}

/** Why a path is left out, as the end of a sentence. */
export function describeReason(t: TFunction<"undo">, reason: string): string {
  return t([`reasons.${reason}`, "reasons.failed"]);
}
