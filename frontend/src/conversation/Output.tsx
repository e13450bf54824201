import { useLayoutEffect, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { VListHandle } from "virtua";
import { Code, CopyButton, VirtualList } from "@/ui";
import { AnsiText } from "@/ui/AnsiText";
import { wordsPattern } from "./matches";

/** Beyond this many characters, only the pieces in view are drawn. */
const drawnAtOnce = 20_000;
/** Up to 20 lines; an endless line counts as several. */
const piecePattern = /(?=[\s\S])(?:[^\n]{0,400}\n?){1,20}/g;

function LongOutput({ text, sought = "" }: { text: string; sought?: string }) {
  const list = useRef<VListHandle>(null);
  const pieces = useMemo(() => text.match(piecePattern) ?? [], [text]);
  useLayoutEffect(() => {
    const words = wordsPattern(sought);
    if (words)
      list.current?.scrollToIndex(
        Math.max(
          0,
          pieces.findIndex((piece) => piece.search(words) >= 0),
        ),
      );
  }, [pieces, sought]);
  return (
    <VirtualList
      ref={list}
      data={pieces}
      tabIndex={0}
      className="rounded-lg border bg-sunken"
      style={{ height: "20rem" }}
    >
      {(piece, position) => (
        <pre key={position} className="cursor-text whitespace-pre-wrap px-3 text-xs/5 wrap-anywhere">
          <AnsiText text={piece} />
        </pre>
      )}
    </VirtualList>
  );
}

/** What a program printed, at any length. */
export function Output({ text, sought }: { text: string; sought?: string }) {
  const { t } = useTranslation("conversation");
  return (
    <div className="group/output relative">
      {text.length > drawnAtOnce ? (
        <LongOutput text={text} sought={sought} />
      ) : (
        <Code tabIndex={0} className="max-h-80">
          <AnsiText text={text} />
        </Code>
      )}
      <div className="absolute top-1.25 right-2.5 rounded-md bg-sunken opacity-0 focus-within:opacity-100 group-hover/output:opacity-100">
        <CopyButton text={text} label={t("copyOutput")} />
      </div>
    </div>
  );
}
