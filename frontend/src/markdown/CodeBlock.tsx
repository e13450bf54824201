import { clsx } from "clsx";
import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { CopyButton, inOrder } from "@/ui";
import { highlight, type Span } from "./highlight";
import "./markdown.css";

/** Long code is drawn and coloured in chunks, and only the chunks in view cost anything. */
const chunkLines = 150;
const chunkPattern = new RegExp(`(?:[^\\n]*\\n|[^\\n]+$){1,${chunkLines}}`, "g");

/** Code that is still arriving, or only scrolling past, is not worth colouring yet. */
const settleMs = 150;
/** Some grammars take quadratic time on minified code. */
const mostColoured = 30_000;

function paint(code: string, spans: Span[]): ReactNode[] {
  let at = 0;
  const pieces = spans.flatMap(({ start, end, kind }) => {
    const plain = code.slice(at, start);
    at = end;
    return [
      plain,
      <span key={start} data-token={kind}>
        {code.slice(start, end)}
      </span>,
    ];
  });
  return [...pieces, code.slice(at)];
}

const Chunk = memo(function Chunk({ code, language }: { code: string; language?: string }) {
  const element = useRef<HTMLDivElement>(null);
  const [inView, setInView] = useState(false);
  const [coloured, setColoured] = useState<{ code: string; pieces: ReactNode[] }>({ code: "", pieces: [] });

  useEffect(() => {
    if (!language || !element.current) return;
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false));
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [language]);

  useEffect(() => {
    if (!language || !inView || code.length > mostColoured || coloured.code === code) return;
    const timer = setTimeout(async () => {
      setColoured({ code, pieces: paint(code, await highlight(code, language)) });
    }, settleMs);
    return () => clearTimeout(timer);
  }, [code, language, inView, coloured]);

  const stillApplies = code.startsWith(coloured.code);
  const lines = code.replace(/\n$/, "").split("\n").length;
  return (
    <div
      ref={element}
      className="min-w-full px-3.5"
      style={lines === chunkLines ? { contentVisibility: "auto", containIntrinsicHeight: `${lines}lh` } : undefined}
    >
      {stillApplies && coloured.pieces}
      {stillApplies ? code.slice(coloured.code.length) : code}
    </div>
  );
});

interface CodeBlockProps {
  code: string;
  /** A language's name or a file's extension. */
  language?: string;
  /** Shown in place of the language. */
  title?: string;
  /** Breaks long lines instead of scrolling sideways. */
  wrap?: boolean;
  className?: string;
}

export function CodeBlock({ code, language, title = language, wrap, className }: CodeBlockProps) {
  const { t } = useTranslation("markdown");
  return (
    <div className={clsx("code-block flex min-w-0 flex-col rounded-[0.625rem] border bg-sunken", className)}>
      <div className="flex select-none items-center justify-between pt-1 pr-1 pl-3.5 text-ink-faint text-xs">
        <span className="truncate">{title}</span>
        <CopyButton text={code} label={t("copyCode")} />
      </div>
      <pre
        className={clsx(
          "cursor-text overflow-auto pb-3 text-xs/5",
          wrap ? "whitespace-pre-wrap wrap-anywhere" : "*:w-max",
        )}
      >
        {inOrder(code.match(chunkPattern) ?? [], (chunk, position) => (
          <Chunk key={position} code={chunk} language={language} />
        ))}
      </pre>
    </div>
  );
}
