import { FileDiff, Files, ListChecks, PanelRight, ShieldCheck, X } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import { useChat } from "@/chat";
import { registerAction, useAction } from "@/state/actions";
import { useColumns, zoomed } from "@/state/layout";
import { closePanel, openPanel, type PanelTab, useNavigation } from "@/state/navigation";
import { cn, deferred, ErrorBoundary, IconButton, Tabs } from "@/ui";
import { Splitter } from "./Splitter";

const tabs = {
  changes: { icon: FileDiff, View: deferred(async () => (await import("@/undo/ChangesPanel")).ChangesPanel) },
  files: { icon: Files, View: deferred(async () => (await import("@/files/FilesPanel")).FilesPanel) },
  activity: {
    icon: ShieldCheck,
    View: deferred(async () => (await import("@/approvals/ActivityPanel")).ActivityPanel),
  },
  tasks: { icon: ListChecks, View: deferred(async () => (await import("@/tasks/TasksPanel")).TasksPanel) },
} satisfies Record<PanelTab, unknown>;

const tabNames = Object.keys(tabs) as PanelTab[];

export const panelShortcut = "mod+j";

let lastTab: PanelTab = "changes";

export function togglePanel(): void {
  if (useNavigation.getState().panel) closePanel();
  else openPanel(lastTab);
}

function registerTabActions() {
  const removals = tabNames.map((tab) =>
    registerAction({
      id: `panel.${tab}`,
      label: `app:actions.${tab}`,
      icon: tabs[tab].icon,
      run: () => openPanel(tab),
    }),
  );
  return () => {
    for (const remove of removals) remove();
  };
}

export function SidePanel({ chatId }: { chatId: string }) {
  const { t } = useTranslation("app");
  const tab = useNavigation(({ panel }) => panel?.tab);
  const { panel: width, panelAlone } = useColumns();
  useEffect(registerTabActions, []);
  // A panel that takes the chat's place must not hide a request.
  const request = useChat(chatId, ({ approvals }) => approvals[0]?.id);
  const makeWay = useEffectEvent(() => panelAlone && closePanel());
  useEffect(() => {
    if (request) makeWay();
  }, [request]);
  useEffect(() => {
    lastTab = tab ?? lastTab;
  }, [tab]);
  useAction({
    id: "panel.toggle",
    label: tab ? "app:panel.hide" : "app:panel.show",
    icon: PanelRight,
    shortcut: panelShortcut,
    run: togglePanel,
  });

  if (!tab) return null;
  const { View } = tabs[tab];
  return (
    <aside
      aria-label={t("panel.label")}
      style={{ width: zoomed(width) }}
      className={cn("relative flex shrink-0 flex-col", !panelAlone && "border-l")}
    >
      <Tabs
        label={t("panel.label")}
        value={tab}
        onChange={openPanel}
        tabs={tabNames.map((value) => ({ value, label: t(`panel.${value}`) }))}
        actions={<IconButton icon={X} label={t("panel.hide")} shortcut={panelShortcut} onClick={closePanel} />}
        className="flex-1"
        barClassName="h-12 border-b px-2"
      >
        <ErrorBoundary key={tab}>
          <View chatId={chatId} />
        </ErrorBoundary>
      </Tabs>
      {!panelAlone && <Splitter pane="panel" />}
    </aside>
  );
}
