import {
  Blocks,
  CalendarDays,
  ChartColumn,
  Folder,
  FolderOpen,
  ListFilter,
  MessagesSquare,
  RefreshCw,
  Search,
  Settings,
  SquareCheck,
  SquarePen,
} from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import type { Grouping } from "@/bridge/generated/library";
import { rebuild } from "@/history/commands";
import { Questions } from "@/history/Questions";
import { SearchResults } from "@/search/SearchResults";
import { setSearchText, useSearchText } from "@/search/text";
import { runAction, useAction } from "@/state/actions";
import { refreshChats, useChats } from "@/state/chats";
import { showSidebar } from "@/state/layout";
import { openScreen, useNavigation } from "@/state/navigation";
import {
  Button,
  cn,
  EmptyState,
  ErrorNotice,
  IconButton,
  isEnter,
  Loading,
  Menu,
  MenuItem,
  MenuRadioGroup,
  MenuSeparator,
  SearchInput,
} from "@/ui";
import { ChatList } from "./ChatList";
import { setGrouping, useGrouping } from "./grouping";
import { ImportStatus } from "./ImportStatus";
import { SelectionBar } from "./SelectionBar";
import { select } from "./selection";

function SearchBox() {
  const { t } = useTranslation("sidebar");
  const text = useSearchText();
  const box = useRef<HTMLInputElement>(null);
  useAction({
    id: "chats.search",
    label: "sidebar:search",
    icon: Search,
    shortcut: "mod+shift+f",
    run: () => {
      flushSync(showSidebar);
      box.current?.focus();
      box.current?.select();
    },
  });
  const firstRow = () => document.querySelector<HTMLElement>(text.trim() ? "[data-hit]" : '[data-row][tabindex="0"]');
  return (
    <SearchInput
      ref={box}
      aria-label={t("search")}
      placeholder={t("search")}
      className="min-w-0 flex-1"
      value={text}
      onClear={() => setSearchText("")}
      onChange={(event) => setSearchText(event.target.value)}
      onKeyDown={(event) => {
        if (event.key === "Escape" && text) setSearchText("");
        else if (event.key === "ArrowDown") firstRow()?.focus();
        else if (isEnter(event) && text.trim()) firstRow()?.click();
        else return;
        event.preventDefault();
      }}
    />
  );
}

function ViewMenu({ grouping, onChange }: { grouping?: Grouping; onChange: (grouping: Grouping) => void }) {
  const { t } = useTranslation("sidebar");
  const options = [
    { value: "date", label: t("view.date"), icon: CalendarDays },
    { value: "folder", label: t("view.folder"), icon: Folder },
  ] as const;
  return (
    <Menu trigger={<IconButton icon={ListFilter} label={t("view.label")} />}>
      <MenuRadioGroup value={grouping} onChange={onChange} options={options} label={t("view.label")} />
      <MenuSeparator />
      <MenuItem icon={SquareCheck} onSelect={() => select([])}>
        {t("selection.start")}
      </MenuItem>
    </Menu>
  );
}

function Chats({ grouping }: { grouping?: Grouping }) {
  const { t } = useTranslation("sidebar");
  const chats = useChats((state) => state.chats);
  const error = useChats((state) => state.error);
  const listing = useChats(({ status }) => !status || status.listing || status.total > 0);
  if (error) return <ErrorNotice className="m-2" error={error} onRetry={refreshChats} />;
  if (!chats || !grouping || (chats.length === 0 && listing)) return <Loading />;
  if (chats.length === 0) {
    return <EmptyState icon={MessagesSquare} title={t("empty.title")} description={t("empty.description")} />;
  }
  return <ChatList chats={chats} grouping={grouping} />;
}

const screens = [
  { name: "extensions", icon: Blocks },
  { name: "usage", icon: ChartColumn },
  { name: "settings", icon: Settings },
] as const;

function ScreenLinks() {
  const { t } = useTranslation("sidebar");
  const shown = useNavigation(({ route }) => route.name);
  return (
    <div className="flex flex-col gap-px border-t p-2 short:flex-row short:py-1">
      {screens.map(({ name, icon: Icon }) => (
        <button
          key={name}
          type="button"
          aria-current={shown === name && "page"}
          onClick={() => openScreen(name)}
          className={cn(
            "flex h-8 items-center gap-2 rounded-lg px-2.5 -outline-offset-2 short:flex-1 short:justify-center",
            shown === name ? "bg-selected" : "text-ink-soft hover:bg-hover hover:text-ink",
          )}
        >
          <Icon />
          <span className="short:sr-only">{t(`screens.${name}`)}</span>
        </button>
      ))}
    </div>
  );
}

/** The whole left column, from New chat down to the links to other screens. */
export function Sidebar() {
  const { t } = useTranslation("sidebar");
  useAction({ id: "chats.rebuild", label: "sidebar:rebuild", icon: RefreshCw, run: rebuild });
  const searching = useSearchText((text) => text.trim() !== "");
  const grouping = useGrouping();
  return (
    <>
      <div className="flex h-12 shrink-0 items-center gap-1 px-2">
        <Button
          variant="ghost"
          icon={SquarePen}
          className="flex-1 justify-start gap-2! px-2.5! text-ink!"
          onClick={() => runAction("chat.new")}
        >
          {t("newChat")}
        </Button>
        <IconButton
          icon={FolderOpen}
          label={t("otherFolder")}
          shortcut="mod+o"
          onClick={() => runAction("chat.newInFolder")}
        />
      </div>
      <div className="flex gap-1 px-2 pb-1">
        <SearchBox />
        <ViewMenu grouping={grouping} onChange={setGrouping} />
      </div>
      {searching && <SearchResults />}
      <nav aria-label={t("chats")} hidden={searching} className="flex min-h-0 flex-1 flex-col">
        <Chats grouping={grouping} />
      </nav>
      {!searching && <SelectionBar />}
      <ImportStatus />
      <ScreenLinks />
      <Questions />
    </>
  );
}
