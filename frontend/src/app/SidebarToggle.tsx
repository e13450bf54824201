import { PanelLeft } from "lucide-react";
import { useTranslation } from "react-i18next";
import { IconButton } from "@/ui";
import { hideSidebar, showSidebar, useColumns } from "./layout";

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
