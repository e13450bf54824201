import { AppWindow } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions, useQuery } from "@/bridge";
import type { Item } from "@/bridge/generated/timeline";
import { Button, deferred } from "@/ui";

const ViewFrame = deferred(async () => (await import("./view/ViewFrame")).ViewFrame);

/** Under an MCP tool call: its server's own view, if it has one. Nothing of it loads before a click. */
export function McpView({ chatId, item }: { chatId: string; item: Item }) {
  const { t } = useTranslation("extensions");
  const [open, setOpen] = useState(false);
  const tool = item.tool?.name ?? "";
  const { data: hasView } = useQuery(() => Extensions.HasView(tool), [tool]);
  if (!hasView || item.tool?.status !== "done") return null;
  const title = t("view.title", { server: item.tool.server });
  if (!open) {
    return (
      <Button data-fold size="sm" icon={AppWindow} className="my-1 self-start" onClick={() => setOpen(true)}>
        {t("view.show", { server: item.tool.server })}
      </Button>
    );
  }
  return <ViewFrame chatId={chatId} itemId={item.id} tool={tool} title={title} onClose={() => setOpen(false)} />;
}
