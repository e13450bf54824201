import { PanelLeft } from "lucide-react";
import { useTranslation } from "react-i18next";
import { hideSidebar, showSidebar, useColumns } from "@/state/layout";
import { IconButton } from "@/ui";

export const sidebarShortcut = "mod+b";

export function SidebarToggle({ className }: { className?: string }) {
  const { t } = useTranslation("app");
  const shown = useColumns().sidebar > 0;
  return (
    <IconButton
      icon={PanelLeft}
      label={t(shown ? "sidebar.hide" : "sidebar.show")}
      shortcut={sidebarShortcut}
      className={className}
      onClick={shown ? hideSidebar : showSidebar}
    />
  );
}
