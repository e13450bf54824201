import { clsx } from "clsx";
import type { MarkedToken, Token, Tokens } from "marked";
import { memo, type ReactNode, useState } from "react";
import { inOrder } from "@/ui";
import { CodeBlock } from "./CodeBlock";
import { renderInline } from "./inline";
import { growingLexer } from "./lex";
import { shareDefinitions } from "./references";
import { splitMarkdown } from "./split";
import "./markdown.css";

function renderBlocks(tokens: Token[]): ReactNode {
  return inOrder(tokens, (token, position) => <Block key={position} token={token as MarkedToken} />);
}

function Table({ table }: { table: Tokens.Table }) {
  const cells = (Tag: "th" | "td", row: Tokens.TableCell[]) =>
    inOrder(row, (cell, column) => (
      <Tag
        key={column}
        className={clsx(cell.align === "right" && "tabular-nums")}
        style={{ textAlign: cell.align ?? "left" }}
      >
        {renderInline(cell.tokens)}
      </Tag>
    ));
  return (
    <div className="markdown-table">
      <table>
        <thead>
          <tr>{cells("th", table.header)}</tr>
        </thead>
        <tbody>
          {inOrder(table.rows, (row, position) => (
            <tr key={position}>{cells("td", row)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A block is drawn again only when its source changes. */
const Block = memo(
  function Block({ token }: { token: MarkedToken }): ReactNode {
    switch (token.type) {
      case "space":
      case "def":
        return null;
      case "heading":
        // An answer may start at any depth, so the depth sets only the size.
        return <h2 data-depth={token.depth}>{renderInline(token.tokens)}</h2>;
      case "paragraph":
        return <p>{renderInline(token.tokens)}</p>;
      case "code":
        return <CodeBlock code={token.text} language={token.lang?.split(/\s/)[0]} />;
      case "blockquote":
        return <blockquote>{renderBlocks(token.tokens)}</blockquote>;
      case "list":
        if (token.ordered) return <ol start={Number(token.start)}>{renderBlocks(token.items)}</ol>;
        return <ul>{renderBlocks(token.items)}</ul>;
      case "list_item":
        return <li className={clsx(token.task && "list-none")}>{renderBlocks(token.tokens)}</li>;
      case "table":
        return <Table table={token} />;
      case "hr":
        return <hr />;
      case "html":
        return <p className="whitespace-pre-wrap">{token.text}</p>;
      default:
        return renderInline([token]);
    }
  },
  (before, after) => before.token.raw === after.token.raw && before.token.type === after.token.type,
);

interface MarkdownProps {
  text: string;
  className?: string;
}

/** One part from `splitMarkdown`. */
export const MarkdownPart = memo(function MarkdownPart({ text, className }: MarkdownProps) {
  const [lex] = useState(growingLexer);
  const tokens = lex(text);
  // A link's definition changes blocks whose source stays the same.
  const definitions = JSON.stringify("links" in tokens ? tokens.links : {});
  return (
    <div key={definitions} className={clsx("markdown", className)}>
      {renderBlocks(tokens)}
    </div>
  );
});

/**
 * Untrusted Markdown, drawn as React elements and never as HTML: tags show as text, images become
 * links, and only web and mail addresses are links.
 */
export const Markdown = memo(function Markdown({ text, className }: MarkdownProps) {
  return (
    <div className={clsx("flex min-w-0 flex-col gap-3", className)}>
      {inOrder(shareDefinitions(splitMarkdown(text)), (part, position) => (
        <MarkdownPart key={position} text={part} />
      ))}
    </div>
  );
});
