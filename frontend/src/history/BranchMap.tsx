import { GitFork } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { formatRelative } from "@/i18n";
import { useAction } from "@/state/actions";
import { useChats } from "@/state/chats";
import { openChat } from "@/state/navigation";
import { cn, IconButton, inOrder, Popover } from "@/ui";
import { titleOf } from "./commands";
import { familyOf, type Member } from "./family";

/** Whether the line at a depth runs on below a member, to a later fork of the same chat. */
function runsOn(family: Member[], index: number, depth: number): boolean {
  return family.slice(index + 1).find((member) => member.depth <= depth)?.depth === depth;
}

function Lines({ family, index, current }: { family: Member[]; index: number; current: boolean }) {
  const depth = family[index]?.depth ?? 0;
  const line = "absolute left-2 border-line-strong";
  return (
    <span aria-hidden className="flex shrink-0 self-stretch">
      {inOrder(Array.from({ length: depth }), (_, level) => (
        <span className="relative w-4">
          {runsOn(family, index, level + 1) && <span className={cn(line, "inset-y-0 border-l")} />}
          {level === depth - 1 && <span className={cn(line, "top-0 h-1/2 w-3 rounded-bl-md border-b border-l")} />}
        </span>
      ))}
      <span className="relative flex w-4 items-center justify-center">
        {runsOn(family, index, depth + 1) && <span className={cn(line, "bottom-0 h-1/2 border-l")} />}
        <span
          className={cn(
            "relative ml-px size-2.5 rounded-full border-2",
            current ? "border-accent bg-accent" : "border-control bg-raised",
          )}
        />
      </span>
    </span>
  );
}

/** A chat's origin and forks, as a tree to move about in. A chat with neither has none. */
export function BranchMap({ chatId }: { chatId: string }) {
  const { t } = useTranslation("history");
  const chats = useChats((state) => state.chats);
  const family = useMemo(() => familyOf(chats ?? [], chatId), [chats, chatId]);
  const [open, setOpen] = useState(false);
  const branched = family.length > 1;
  useAction({ id: "chat.branches", label: "history:branches.show", icon: GitFork, run: () => setOpen(true) }, branched);
  if (!branched) return null;
  const label = t("branches.title");
  return (
    <Popover
      label={label}
      trigger={<IconButton icon={GitFork} label={label} />}
      open={open}
      onOpenChange={setOpen}
      align="end"
      className="w-96 p-1!"
    >
      <h2 className="px-2.5 pt-2 pb-1 font-medium text-ink-faint text-xs">{label}</h2>
      {family.map(({ chat }, index) => (
        <button
          key={chat.id}
          type="button"
          aria-current={chat.id === chatId && "page"}
          className="flex h-8 w-full items-center gap-2 rounded-lg px-2 text-left -outline-offset-2 hover:bg-hover aria-[current=page]:font-medium"
          onClick={() => {
            setOpen(false);
            openChat(chat.id);
          }}
        >
          <Lines family={family} index={index} current={chat.id === chatId} />
          <span className="flex-1 truncate">{titleOf(chat)}</span>
          <span className="shrink-0 font-normal text-ink-faint text-xs">{formatRelative(chat.updatedAtMs)}</span>
        </button>
      ))}
    </Popover>
  );
}
