import { X } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { commandsForMany } from "@/history/menu";
import { useChats } from "@/state/chats";
import { IconButton, toastError } from "@/ui";
import { endSelection, useSelection } from "./selection";

/** What can be done to the chats that are chosen. */
export function SelectionBar() {
  const { t } = useTranslation("sidebar");
  const chosen = useSelection((selection) => selection.chosen);
  const all = useChats((state) => state.chats);
  const chats = (chosen && all?.filter(({ id }) => chosen.has(id))) ?? [];
  const allDeleted = Boolean(chosen?.size) && chats.length === 0;
  useEffect(() => {
    if (allDeleted) endSelection();
  }, [allDeleted]);
  if (!chosen) return null;
  return (
    <div role="toolbar" aria-label={t("selection.label")} className="flex items-center border-t py-1.5 pr-2 pl-4.5">
      <span aria-live="polite" className="flex-1 truncate font-medium">
        {t("selection.count", { count: chats.length })}
      </span>
      {Object.values(commandsForMany(chats)).map(({ name, icon, run }) => (
        <IconButton
          key={name}
          size="sm"
          icon={icon}
          label={t(`history:menu.${name}`)}
          disabled={chats.length === 0}
          onClick={() => run().then(() => name === "delete" || endSelection(), toastError)}
        />
      ))}
      <IconButton size="sm" icon={X} label={t("ui:done")} onClick={endSelection} />
    </div>
  );
}
