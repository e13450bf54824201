import { Scissors } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import type { Item } from "@/bridge/generated/timeline";
import { FileLink } from "@/files/FileLink";
import { MarkdownPart, PathLinks, type WrapPath } from "@/markdown";
import { Badge, CopyButton, usePainted } from "@/ui";
import { useChatId, useSought } from "./context";
import { Notes } from "./Notes";
import type { AnswerPart } from "./rows";
import { Sought } from "./Sought";
import { TurnFooter } from "./TurnFooter";

function AnswerEnd({ item, final }: { item: Item; final: boolean }) {
  const { t } = useTranslation("conversation");
  const copy = <CopyButton text={item.text ?? ""} label={t("copyAnswer")} />;
  const turn = item.notes?.findLast((note) => note.turn);
  return (
    <>
      <Notes notes={item.notes?.filter((note) => note !== turn)} />
      {final && !item.parent ? (
        <TurnFooter turn={turn?.turn}>{copy}</TurnFooter>
      ) : (
        <div className="absolute -right-2 -bottom-1 rounded-md bg-canvas opacity-0 focus-within:opacity-100 group-hover/answer:opacity-100">
          {copy}
        </div>
      )}
    </>
  );
}

/** About how many characters fill a pixel of an answer's height. */
const charactersPerPixel = 2.5;

/** One part of an answer. It has no item while it streams. */
export function Answer({ part, item }: { part: AnswerPart; item?: Item }) {
  const { t } = useTranslation("conversation");
  const chatId = useChatId();
  const linkFile = useCallback<WrapPath>(
    (path, children, picture) => (
      <FileLink chatId={chatId} path={path} picture={picture}>
        {children}
      </FileLink>
    ),
    [chatId],
  );

  const sought = useSought(item?.id ?? "") !== undefined;
  // The list first mounts as many rows as would fill the view if they were short, and drops most
  // of a long answer's once it has measured them.
  if (!usePainted(part.last || sought)) return <div style={{ height: part.text.length / charactersPerPixel }} />;
  return (
    <div className="group/answer relative">
      <Sought itemId={item?.id}>
        <PathLinks value={linkFile}>
          <MarkdownPart text={part.text} className={item?.parent ? "text-sm" : "text-base"} />
        </PathLinks>
      </Sought>
      {part.last && part.aborted && (
        <Badge icon={Scissors} className="mt-2">
          {t("cutOff")}
        </Badge>
      )}
      {part.last && item && <AnswerEnd item={item} final={part.final} />}
    </div>
  );
}
