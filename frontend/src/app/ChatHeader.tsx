import { Folder, PanelRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useChat } from "@/chat";
import { FindButton } from "@/conversation/FindBar";
import { ChatMenu } from "@/history/ChatMenu";
import { baseName } from "@/i18n";
import { SandboxBadge } from "@/sandbox/SandboxBadge";
import { useStoredChat } from "@/state/chats";
import { openPanel, useNavigation } from "@/state/navigation";
import { AfterPaint, IconButton, Tooltip } from "@/ui";
import { SidebarToggle } from "./SidebarToggle";
import { panelShortcut, togglePanel } from "./SidePanel";

function Heading({ chatId }: { chatId: string }) {
  const { t } = useTranslation("app");
  const folder = useChat(chatId, (state) => state.folder);
  const title = useStoredChat(chatId)?.title;
  return (
    <div className="flex min-w-0 flex-1 items-center gap-1.5 pl-1">
      <h1 className="max-w-md truncate font-semibold">{title || t("untitled")}</h1>
      <Tooltip label={folder}>
        <button
          type="button"
          aria-label={t("showFolder", { name: baseName(folder) })}
          onClick={() => openPanel("files")}
          className="flex h-7 min-w-7 shrink-100000 flex-wrap gap-x-1.5 overflow-hidden rounded-md px-1.5 text-ink-faint hover:bg-hover hover:text-ink"
        >
          <Folder className="my-1.5" />
          {/* Without room, the name wraps out of sight instead of leaving a stump. */}
          <span className="max-w-48 truncate leading-7">{baseName(folder)}</span>
        </button>
      </Tooltip>
    </div>
  );
}

export function ChatHeader({ chatId, ready }: { chatId: string; ready?: boolean }) {
  const { t } = useTranslation("app");
  const panelOpen = useNavigation(({ panel }) => panel !== undefined);
  return (
    <header className="@container/header flex h-12 shrink-0 items-center gap-1 border-b px-2">
      <SidebarToggle />
      {ready && (
        <>
          <Heading chatId={chatId} />
          <AfterPaint>
            <SandboxBadge chatId={chatId} />
            <FindButton chatId={chatId} />
            <ChatMenu chatId={chatId} />
          </AfterPaint>
          {!panelOpen && (
            <IconButton icon={PanelRight} label={t("panel.show")} shortcut={panelShortcut} onClick={togglePanel} />
          )}
        </>
      )}
    </header>
  );
}
