import { ShieldBan } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Safety, useQuery } from "@/bridge";
import type { Item } from "@/bridge/generated/timeline";
import { useChat, useFolders } from "@/chat";
import { openScreen } from "@/state/navigation";
import { usePlaceName } from "@/state/places";
import { Button, Notice, toastError } from "@/ui";

/** Under a command that shows a refusal: what the sandbox kept it from doing, with a button that allows it. */
export function BlockedNotice({ chatId, item: { tool, notes } }: { chatId: string; item: Item }) {
  const off = useChat(chatId, (state) => state.sandbox.status === "off");
  const left = notes?.some(({ decision }) => decision?.kind === "escape" && decision.choice === "allow");
  if (off || left || !tool) return null;
  return <Blocks chatId={chatId} command={tool.subject ?? ""} output={tool.output ?? ""} />;
}

function Blocks({ chatId, command, output }: { chatId: string; command: string; output: string }) {
  const { t } = useTranslation("sandbox");
  const nameOf = usePlaceName();
  const folders = useFolders(chatId);
  const folder = useChat(chatId, (state) => state.folder);
  const { data } = useQuery(
    () => Safety.ListBlocks(folders, command, output),
    [folders, command, output],
    ["sandbox.changed"],
  );
  return data?.map((block) => {
    const action = block.allowable ? (
      <Button size="sm" onClick={() => Safety.AllowBlock(folder, block).catch(toastError)}>
        {t(`blocked.allow.${block.kind}`)}
      </Button>
    ) : (
      <Button size="sm" onClick={() => openScreen("settings", "sandbox")}>
        {t("summary.settings")}
      </Button>
    );
    return (
      <Notice key={block.kind + block.target} icon={ShieldBan} actions={!block.allowed && action} className="my-1.5">
        {t(`blocked.${block.kind}`, { target: nameOf(block.target) })}
        {block.allowed && <span className="text-ink-soft"> {t("blocked.allowed")}</span>}
      </Notice>
    );
  });
}
