import { DecisionNote } from "@/approvals/DecisionNote";
import type { Note } from "@/bridge/generated/timeline";
import { NoticeView } from "./NoticeView";
import { TurnFooter } from "./TurnFooter";

/** What the app recorded about an item: decisions, notices and the end of its turn. */
export function Notes({ notes = [] }: { notes?: Note[] }) {
  return notes.map(({ id, turn, decision, notice }) => {
    if (turn) return <TurnFooter key={id} turn={turn} />;
    return (
      <div key={id} className={notice && "mt-1.5"}>
        {decision && <DecisionNote decision={decision} />}
        {notice && <NoticeView foldKey={id} notice={notice} />}
      </div>
    );
  });
}
