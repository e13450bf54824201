import { Image, Square, SquareCheck } from "lucide-react";
import type { MarkedToken, Token } from "marked";
import { createContext, Fragment, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import { ExternalLink, inOrder } from "@/ui";

/** The parser sees one entity at a time and nothing else, so no markup can reach it. */
function decodeEntities(text: string): string {
  return text.replace(
    /&#?\w{1,32};/g,
    (entity) => new DOMParser().parseFromString(`<body>${entity}`, "text/html").body.textContent,
  );
}

/** `picture` is the description of a path that was given as an image. */
export type WrapPath = (path: string, children: ReactNode, picture?: string) => ReactNode;

const unlinked: WrapPath = (_path, children) => children;

/** Decides what becomes of inline code and relative links, either of which may name a file. */
export const PathLinks = createContext(unlinked);

function Path({ path, picture, children }: { path: string; picture?: string; children: ReactNode }) {
  return use(PathLinks)(path, children, picture);
}

function Link({ href, picture, children }: { href: string; picture?: string; children: ReactNode }) {
  const address = decodeEntities(href);
  // Code inside the link must not become a second link.
  const label = <PathLinks value={unlinked}>{children}</PathLinks>;
  if (/^[a-z][a-z\d+.-]+:/i.test(address)) return <ExternalLink href={address}>{label}</ExternalLink>;
  return (
    <Path path={address.replaceAll("%20", " ")} picture={picture}>
      {label}
    </Path>
  );
}

function TaskMark({ done }: { done: boolean }) {
  const { t } = useTranslation("markdown");
  const Mark = done ? SquareCheck : Square;
  return <Mark role="img" aria-label={t(done ? "done" : "notDone")} className="-ml-5.5 mr-1.5 inline text-ink-faint" />;
}

function renderToken(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "text":
      return token.tokens ? renderInline(token.tokens) : decodeEntities(token.text);
    case "escape":
      return token.text;
    case "strong":
      return <strong>{renderInline(token.tokens)}</strong>;
    case "em":
      return <em>{renderInline(token.tokens)}</em>;
    case "del":
      // A lone tilde means "about" far more often than "struck out".
      return token.raw.startsWith("~~") ? <del>{renderInline(token.tokens)}</del> : <>~{renderInline(token.tokens)}~</>;
    case "codespan":
      return (
        <Path path={token.text}>
          <code>{token.text}</code>
        </Path>
      );
    case "br":
      return <br />;
    case "checkbox":
      return <TaskMark done={token.checked} />;
    case "link":
      return <Link href={token.href}>{renderInline(token.tokens)}</Link>;
    case "image":
      return (
        <Link href={token.href} picture={token.text || token.href}>
          <Image className="mr-1 inline" />
          {token.text || token.href}
        </Link>
      );
    case "html":
      // The only way to break a line inside a table cell.
      return /^<br ?\/?>$/i.test(token.raw) ? <br /> : token.raw;
    default:
      return token.raw;
  }
}

export function renderInline(tokens: Token[]): ReactNode {
  return inOrder(tokens, (token, position) => <Fragment key={position}>{renderToken(token as MarkedToken)}</Fragment>);
}
