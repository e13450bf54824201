import { GitFork } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Item } from "@/bridge/generated/timeline";
import { IconButton, toastError, useAttempt } from "@/ui";
import { fork } from "./commands";

/** On a user's message: Fork from here. */
export function ForkButton({ chatId, item }: { chatId: string; item: Item }) {
  const { t } = useTranslation("history");
  const { busy, run } = useAttempt();
  const forkHere = () => run(() => fork(chatId, item.id).catch(toastError));

  return (
    <IconButton
      size="sm"
      icon={GitFork}
      label={t("forkFromHere")}
      hint={t("forkHint")}
      busy={busy}
      onClick={forkHere}
    />
  );
}
