import type { Item } from "@/bridge/generated/timeline";
import { useFold } from "./context";
import { Notes } from "./Notes";
import { NoticeView } from "./NoticeView";
import { Sought } from "./Sought";
import { useWhole } from "./useWhole";

/** A notice that the transcript holds as an item of its own. */
export function NoticeItem({ item }: { item: Item }) {
  const [open] = useFold(item.id, item.notice?.code === "commandOutput");
  const { notice, text } = useWhole(item, open).item;
  return (
    <>
      <Sought itemId={item.id}>
        {notice && <NoticeView foldKey={item.id} notice={{ ...notice, text: notice.text ?? text }} />}
      </Sought>
      <Notes notes={item.notes} />
    </>
  );
}
