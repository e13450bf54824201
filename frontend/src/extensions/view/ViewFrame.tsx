import { X } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions, History, useQuery } from "@/bridge";
import { Card, ErrorNotice, IconButton, Loading } from "@/ui";
import { hostView } from "./host";

const heights = { least: 80, first: 320, most: 640 };

interface ViewFrameProps {
  chatId: string;
  itemId: string;
  tool: string;
  title: string;
  onClose: () => void;
}

/** Draws a server's view in a frame that has no origin and no network. */
export function ViewFrame({ chatId, itemId, tool, title, onClose }: ViewFrameProps) {
  const { t, i18n } = useTranslation("extensions");
  const frame = useRef<HTMLIFrameElement>(null);
  const beforeClose = useRef(() => Promise.resolve());
  const [height, setHeight] = useState(heights.first);
  const { data, error, reload } = useQuery(
    () => Promise.all([Extensions.ReadView(chatId, tool), History.LoadWholeItem(chatId, itemId)]),
    [chatId, itemId, tool],
  );

  // Before paint, so that the frame's first message cannot come too early.
  useLayoutEffect(() => {
    const [html, item] = data ?? [];
    if (html === undefined || !item?.tool) return;
    let open = true;
    const theme = getComputedStyle(document.documentElement).colorScheme === "dark" ? "dark" : "light";
    const { receive, teardown } = hostView(
      {
        html,
        title,
        call: item.tool,
        context: { theme, locale: i18n.language, containerDimensions: { maxHeight: heights.most } },
      },
      {
        post: (message) => frame.current?.contentWindow?.postMessage(message, "*"),
        callTool: async (name, input) => (open ? Extensions.CallFromView(chatId, tool, name, input) : ""),
        resize: (wanted) => setHeight(Math.min(heights.most, Math.max(heights.least, wanted))),
      },
    );
    beforeClose.current = teardown;
    const listen = (event: MessageEvent) => event.source === frame.current?.contentWindow && receive(event.data);
    window.addEventListener("message", listen);
    return () => {
      open = false;
      window.removeEventListener("message", listen);
    };
  }, [data, chatId, tool, title, i18n]);

  return (
    <Card className="my-1 overflow-hidden">
      <div className="flex items-center gap-2 border-b bg-sunken py-1 pr-1 pl-3 text-xs">
        <span className="truncate font-medium">{title}</span>
        <span className="flex-1 truncate text-ink-faint">{t("view.isolated")}</span>
        <IconButton size="sm" icon={X} label={t("view.close")} onClick={() => beforeClose.current().then(onClose)} />
      </div>
      <ErrorNotice error={error} onRetry={reload} className="m-3" />
      {data ? (
        <iframe
          ref={frame}
          title={title}
          src="/mcp-view"
          sandbox="allow-scripts"
          className="block w-full"
          style={{ height }}
        />
      ) : (
        !error && <Loading />
      )}
    </Card>
  );
}
