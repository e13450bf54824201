import { GitFork } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Item } from "@/bridge/generated/timeline";
import { IconButton, toastError } from "@/ui";
import { fork } from "./commands";

/** On a user's message: Fork from here. */
export function ForkButton({ chatId, item }: { chatId: string; item: Item }) {
  const { t } = useTranslation("history");
  const [busy, setBusy] = useState(false);

  async function forkHere() {
    setBusy(true);
    await fork(chatId, item.id).catch(toastError);
    setBusy(false);
  }

  return <IconButton size="sm" icon={GitFork} label={t("forkFromHere")} busy={busy} onClick={forkHere} />;
}
