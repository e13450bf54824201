import { History } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Item } from "@/bridge/generated/timeline";
import { IconButton } from "@/ui";
import { openRewind } from "./store";

/** On a user's message: Rewind to here. */
export function RewindButton({ item }: { item: Item }) {
  const { t } = useTranslation("undo");
  return (
    <IconButton
      size="sm"
      icon={History}
      label={t("rewindToHere")}
      hint={t("rewindHint")}
      onClick={() => openRewind({ prompt: item.id })}
    />
  );
}
