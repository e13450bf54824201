import { Layers } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import type { Item, Note } from "@/bridge/generated/timeline";
import { formatDuration } from "@/i18n";
import { BlockedNotice } from "@/sandbox/BlockedNotice";
import { useFold, useTranscript, useWaitingForUser } from "./context";
import { Line } from "./Line";
import { Notes } from "./Notes";
import { actionIcons, describeRun, describeTool } from "./sentences";
import { StoredThought } from "./Thought";
import { ToolLine } from "./ToolLine";

/** Notes that can wait until the run is unfolded. */
function isMinor({ notice }: Note): boolean {
  return notice?.code === "toolSummary" || (notice?.code === "hook" && notice.values?.outcome === "success");
}

function Step({ item, live }: { item: Item; live: boolean }) {
  return (
    <div>
      {item.tool ? <ToolLine item={item} tool={item.tool} live={live} /> : <StoredThought item={item} />}
      <Notes notes={item.notes?.filter(isMinor)} />
    </div>
  );
}

function FoldedRun({ items, live }: { items: Item[]; live: boolean }) {
  const { t } = useTranslation("conversation");
  const { store } = useTranscript();
  const [first, last] = [items[0], items.at(-1)];
  const key = `run-${first?.id}`;
  // A step that was unfolded while it stood alone stays in view as others join it.
  const stepOpen = useStore(store, ({ folds }) => items.some((item) => folds[item.id]));
  const fold = useFold(key, stepOpen);
  const sought = useStore(store, ({ reveal }) => items.some(({ id }) => reveal?.path.includes(id)) && reveal);
  useEffect(() => {
    if (sought) store.setState(({ folds }) => ({ folds: { ...folds, [key]: true } }));
  }, [sought, key, store]);
  const waiting = useWaitingForUser();

  const tools = items.flatMap((item) => item.tool ?? []);
  const current = live ? tools.find((tool) => tool.status === "pending") : undefined;
  const done = tools.filter((tool) => tool.status === "done");
  const failed = current ? 0 : tools.length - done.length;
  const summary = items.flatMap((item) => item.notes ?? []).findLast((note) => note.notice?.code === "toolSummary");
  const elapsedMs = (last?.atMs ?? 0) - (first?.atMs ?? 0);

  function label() {
    if (current) return describeTool(t, current, "doing");
    if (tools.length === 0) return t("thought.done");
    if (done.length === 0) return t("run.tried", { count: tools.length });
    return [describeRun(t, done), summary?.notice?.text].filter(Boolean).join(" · ");
  }

  const actions = new Set(tools.map((tool) => tool.action));
  const [onlyAction] = actions.size === 1 ? actions : [];
  const aside = [
    failed > 0 && t("run.failed", { count: failed }),

    !current && elapsedMs >= 1000 && formatDuration(elapsedMs),
  ].filter(Boolean);
  return (
    <Line
      icon={onlyAction ? actionIcons[onlyAction] : Layers}
      busy={current && !waiting}
      label={label()}
      aside={aside.length > 0 && <span className="shrink-0 text-ink-faint text-xs">{aside.join(" · ")}</span>}
      fold={fold}
    >
      <div>
        {items.map((item) => (
          <Step key={item.id} item={item} live={live} />
        ))}
      </div>
    </Line>
  );
}

/** Consecutive tool calls and thoughts, folded into one line. What needs attention stays outside the fold. */
export function Run({ items, live }: { items: Item[]; live: boolean }) {
  const { chatId } = useTranscript();
  const [only] = items.length === 1 ? items : [];
  const notes = items.flatMap((item) => item.notes ?? []);
  return (
    <>
      {only ? <Step item={only} live={live} /> : <FoldedRun items={items} live={live} />}
      <Notes notes={notes.filter((note) => note.decision)} />
      {items.map((item) => item.tool?.showsRefusal && <BlockedNotice key={item.id} chatId={chatId} item={item} />)}
      <Notes notes={notes.filter((note) => !note.decision && !isMinor(note))} />
    </>
  );
}
