import { useTranslation } from "react-i18next";
import type { Item, Tool } from "@/bridge/generated/timeline";
import { useChat } from "@/chat";
import { FileLink } from "@/files/FileLink";
import { CodeBlock, Markdown } from "@/markdown";
import { ExternalLink } from "@/ui";
import { DiffView } from "@/ui/DiffView";
import { useChatId, useSought } from "./context";
import { Fields } from "./Fields";
import { Links } from "./Links";
import { MediaList } from "./MediaList";
import { Output } from "./Output";
import { ShowAll } from "./ShowAll";
import { useWhole } from "./useWhole";

function Request({ tool: { action, subject = "", input } }: { tool: Tool }) {
  const { t } = useTranslation("conversation");
  const chatId = useChatId();
  const folder = useChat(chatId, (state) => state.folder);
  const inFolder = subject.startsWith(folder) && /[\\/]/.test(subject.charAt(folder.length));
  switch (action) {
    case "command":
      return <CodeBlock code={subject} language="bash" title={t("detail.command")} wrap />;
    case "read":
    case "edit":
    case "write":
      return (
        <div className="text-ink-faint text-xs wrap-anywhere">
          <FileLink chatId={chatId} path={subject}>
            {inFolder ? subject.slice(folder.length + 1) : subject}
          </FileLink>
        </div>
      );
    case "fetch":
      return (
        <div className="wrap-anywhere">
          <ExternalLink href={subject}>{subject}</ExternalLink>
        </div>
      );
    case "webSearch":
      return null;
    default:
      return <Fields json={input} />;
  }
}

function Result({ tool, sought }: { tool: Tool; sought?: string }) {
  const { t } = useTranslation("conversation");
  const done = tool.status === "done";
  if (done && tool.diff?.hunks.length) return <DiffView diff={tool.diff} />;
  if (done && tool.action === "webSearch" && tool.links?.length && !sought) return null;
  if (!tool.output)
    return done && tool.action === "command" && <p className="text-ink-faint">{t("detail.noOutput")}</p>;
  if (done && tool.action === "fetch") return <Markdown text={tool.output} className="max-h-80 overflow-y-auto" />;
  return <Output text={tool.output} sought={sought} />;
}

/** What a tool was asked and what it answered. */
export function ToolDetail({ item }: { item: Item }) {
  const whole = useWhole(item);
  const sought = useSought(item.id);
  const { tool } = whole.item;
  if (!tool) return null;
  // An MCP tool's pictures and links show without unfolding.
  const hasOwnRow = tool.action === "mcp";
  return (
    <>
      <Request tool={tool} />
      <Result tool={tool} sought={sought} />
      <Fields json={tool.structured} />
      {!hasOwnRow && <Links links={tool.links} />}
      {!hasOwnRow && <MediaList item={item} />}
      <ShowAll whole={whole} />
    </>
  );
}
