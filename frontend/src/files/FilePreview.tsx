import { ExternalLink, FolderSearch, Globe } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import type { View } from "@/bridge/generated/preview";
import { errorMessage, formatBytes, formatDateTime } from "@/i18n";
import { CodeBlock, Markdown, PathLinks, type WrapPath } from "@/markdown";
import { Button, deferred, EmptyState, Enlargeable, Loading } from "@/ui";
import { FileLink, pictureClass } from "./FileLink";
import { iconFor } from "./FolderListing";
import { TablePreview } from "./TablePreview";

const PdfPreview = deferred(async () => (await import("./PdfPreview")).PdfPreview, <Loading />);

/** Past this many characters, text is shown plain, which stays quick. */
const longestStyled = 100_000;

interface PreviewProps {
  chatId: string;
  view: View;
}

function Scroller({ label, children }: { label: string; children: ReactNode }) {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="flex min-h-0 flex-1 flex-col gap-3 overflow-auto p-4 -outline-offset-2 *:shrink-0"
    >
      {children}
    </section>
  );
}

/** A document, with the pictures and files that it names, which are relative to its own folder. */
function Document({ chatId, view: { entry, text = "" } }: PreviewProps) {
  const folder = entry.path.slice(0, -entry.name.length);
  const linkFile = useCallback<WrapPath>(
    (path, children, picture) => (
      <FileLink chatId={chatId} path={folder + path} picture={picture}>
        {children}
      </FileLink>
    ),
    [chatId, folder],
  );
  return (
    <PathLinks value={linkFile}>
      <Markdown text={text} />
    </PathLinks>
  );
}

function TextPreview({ chatId, view }: PreviewProps) {
  const { entry, kind, text = "" } = view;
  const extension = entry.name.split(".").at(-1)?.toLowerCase() ?? "";
  if (text.length > longestStyled || ["txt", "log", "text"].includes(extension)) {
    return <div className="cursor-text select-text whitespace-pre-wrap wrap-anywhere">{text}</div>;
  }
  return kind === "markdown" ? (
    <Document chatId={chatId} view={view} />
  ) : (
    <CodeBlock code={text} language={extension} />
  );
}

/** What is in a file or, where that cannot be shown, the way to open it. */
export function FilePreview({ chatId, view, onOpen }: PreviewProps & { onOpen: () => void }) {
  const { t } = useTranslation("files");
  const { entry, kind, data = "", opens } = view;
  const [undrawable, setUndrawable] = useState<string>();
  const problem = undrawable === data ? { code: "files:unreadable" } : view.problem;
  const isWebPage = opens && /\.html?$/i.test(entry.name);
  const [sourceShown, setSourceShown] = useState(false);
  // A page could run scripts and load from elsewhere, so it is never drawn in this window.
  const openPage = (
    <Button variant="primary" icon={ExternalLink} onClick={onOpen}>
      {t("openPage")}
    </Button>
  );
  let body: ReactNode;
  if (kind === "other" || undrawable === data || entry.bytes === 0) {
    const title = t(entry.bytes === 0 ? "emptyFile" : "noPreview");
    body = (
      <EmptyState
        icon={iconFor(entry)}
        title={title}
        description={problem ? errorMessage(problem) : !opens && t("mightRun")}
      >
        <Button icon={opens ? ExternalLink : FolderSearch} onClick={onOpen}>
          {t(opens ? "openFile" : "showInFolder")}
        </Button>
      </EmptyState>
    );
  } else if (kind === "table") {
    body = <TablePreview sheets={view.sheets ?? []} />;
  } else if (isWebPage && !sourceShown) {
    body = (
      <EmptyState icon={Globe} title={t("webPage")} description={t("webPageHint")}>
        <div className="flex flex-col gap-1.5">
          {openPage}
          <Button variant="ghost" onClick={() => setSourceShown(true)}>
            {t("source")}
          </Button>
        </div>
      </EmptyState>
    );
  } else {
    body = (
      <Scroller label={entry.name}>
        {isWebPage && openPage}
        {kind === "image" && (
          <Enlargeable name={entry.name} source={data} className="m-auto rounded-lg">
            <img src={data} alt={entry.name} onError={() => setUndrawable(data)} className={pictureClass} />
          </Enlargeable>
        )}
        {kind === "pdf" && <PdfPreview base64={data} />}
        {(kind === "text" || kind === "markdown") && <TextPreview chatId={chatId} view={view} />}
        {view.truncated && <p className="text-ink-faint">{t("cutFile")}</p>}
      </Scroller>
    );
  }
  return (
    <>
      {body}
      <p className="shrink-0 border-t px-4 py-2 text-ink-faint text-xs">
        {t("facts", { size: formatBytes(entry.bytes), time: formatDateTime(entry.modifiedAtMs) })}
      </p>
    </>
  );
}
