import { Ban, CircleHelp, FileCheck, FilePen, Hand, type LucideIcon, Trash2, TriangleAlert, Undo2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Change, Group, Preview, Standing } from "@/bridge/generated/rewind";
import { FileRows } from "./FileRows";
import { Outcome, Outcomes } from "./Outcome";
import { PathLabel } from "./PathLabel";
import { isChosen, type Toggles } from "./toggles";
import { type Counted, countedAs, kindIcons } from "./words";

interface PlanProps {
  preview: Preview;
  toggles: Toggles;
}

function chosenIn(preview: Preview, toggles: Toggles): Change[] {
  return preview.groups.flatMap((group) => group.changes).filter((change) => isChosen(change, toggles));
}

function ownGroup(preview: Preview): Group | undefined {
  return preview.groups.find((group) => group.standing === "own");
}

/** How many changes would be taken back, those past the end of the list included. */
export function countChosen(preview: Preview, toggles: Toggles): number {
  const own = ownGroup(preview);
  return (
    chosenIn(preview, toggles).length + (own ? own.total - own.changes.length : 0) + (preview.engine?.files.length ?? 0)
  );
}

/** What comes back is told before what goes. */
const outcomes: [Counted, LucideIcon][] = [
  ["deleted", Undo2],
  ["folderDeleted", Undo2],
  ["edited", FilePen],
  ["moved", kindIcons.moved],
  ["created", Trash2],
  ["folderCreated", Trash2],
  ["history", kindIcons.history],
];

/** The lines that say what happens to files. */
export function TakenBack({ preview, toggles, active }: PlanProps & { active: boolean }) {
  const { t } = useTranslation("undo");
  const own = ownGroup(preview);
  const extra = chosenIn(preview, toggles).filter((change) => !change.chosen);
  if (!active || (!own && !preview.engine && extra.length === 0)) {
    return <Outcome icon={FileCheck} tone="neutral" title={t("plan.filesStay")} />;
  }
  return (
    <>
      {outcomes.map(([kind, icon]) => {
        if (!own?.counts[kind]) return null;
        const changes = own.changes.filter((change) => countedAs(change) === kind);
        const chosen = changes.filter((change) => isChosen(change, toggles));
        const count = own.counts[kind] - changes.length + chosen.length;
        const sentence = kind === "history" && chosen.some((change) => change.reason) ? "historyMissing" : kind;
        return (
          <Outcome
            key={kind}
            icon={icon}
            tone={count ? "accent" : "neutral"}
            title={count ? t(`plan.${sentence}`, { count }) : t("plan.unticked", { count: changes.length })}
            paths={(count ? chosen : changes).map((change) => change.path)}
            hint={t("plan.untick")}
          >
            <FileRows changes={changes} total={own.counts[kind]} toggles={toggles} />
          </Outcome>
        );
      })}
      {preview.engine && (
        <Outcome
          icon={FilePen}
          tone="accent"
          title={t("plan.edited", { count: preview.engine.files.length })}
          paths={preview.engine.files}
        >
          {preview.engine.files.map((path) => (
            <PathLabel key={path} path={path} />
          ))}
        </Outcome>
      )}
      {extra.length > 0 && (
        <Outcome
          icon={Hand}
          tone="accent"
          title={t("plan.extra", { count: extra.length })}
          paths={extra.map((change) => change.path)}
        />
      )}
    </>
  );
}

/** The small print: lines put back and taken out, and links skipped. */
export function LineCounts({ preview, toggles }: PlanProps) {
  const { t } = useTranslation("undo");
  const chosen = chosenIn(preview, toggles);
  // A rewind inserts what the chat removed.
  const insertions = chosen.reduce((sum, change) => sum + change.removed, preview.engine?.insertions ?? 0);
  const deletions = chosen.reduce((sum, change) => sum + change.added, preview.engine?.deletions ?? 0);
  if (insertions + deletions + preview.skippedLinks === 0) return null;
  const parts = [
    insertions > 0 && t("plan.insertions", { count: insertions }),
    deletions > 0 && t("plan.deletions", { count: deletions }),
    preview.skippedLinks > 0 && t("plan.skippedLinks", { count: preview.skippedLinks }),
  ];
  return <p className="text-ink-faint text-xs tabular-nums cramped:hidden">{parts.filter(Boolean).join(" · ")}</p>;
}

const standingIcons: Record<Standing, LucideIcon> = {
  own: Undo2,
  conflict: TriangleAlert,
  movedIn: kindIcons.moved,
  unsure: CircleHelp,
  other: Hand,
  blocked: Ban,
  uncovered: Ban,
};

/** The changes that a rewind keeps unless the user says otherwise. */
export function LeftAlone({ preview, toggles }: PlanProps) {
  const { t } = useTranslation("undo");
  const groups = preview.groups.filter((group) => group.standing !== "own");
  if (groups.length === 0) return null;
  const ticked = groups.some((group) => group.changes.some((change) => isChosen(change, toggles)));
  return (
    <Outcomes title={t("plan.leftAlone", { context: ticked ? "ticked" : undefined })}>
      {groups.map(({ standing, changes, total }) => (
        <Outcome
          key={standing}
          icon={standingIcons[standing]}
          tone={standing === "conflict" ? "attention" : "neutral"}
          title={t(`apart.${standing}`, { count: total })}
          hint={t(`apartHints.${standing}`)}
          paths={changes.map((change) => change.path)}
          defaultOpen={standing === "conflict"}
        >
          <FileRows changes={changes} total={total} toggles={toggles} />
        </Outcome>
      ))}
    </Outcomes>
  );
}
