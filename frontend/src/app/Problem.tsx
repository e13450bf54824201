import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import { useChat } from "@/chat";
import { openScreen } from "@/state/navigation";
import { Button, ErrorNotice, toastError } from "@/ui";

/** Where a problem is put right, by its code. */
const fixes = [
  { codes: /^(account:|chat:(keyRefused|noCredit))/, label: "settings", open: () => openScreen("settings", "account") },
  { codes: /^(setup:|chat:engineStart)/, label: "settings", open: () => openScreen("settings", "engine") },
  { codes: /^(sandbox:|chat:noSandbox)/, label: "settings", open: () => openScreen("settings", "sandbox") },
  { codes: /^chat:chatLimit/, label: "usage", open: () => openScreen("settings", "advanced") },
  { codes: /^usage:/, label: "usage", open: () => openScreen("usage") },
];

/** A stored chat's banner explains these, with its own way on. */
const shownByBanner = ["chat:folderMissing", "history:inTerminal"];

/** Why the chat cannot go on, with the way to fix it. */
export function Problem({ chatId }: { chatId: string }) {
  const { t } = useTranslation("app");
  const { problem, empty } = useChat(chatId, ({ problem, empty }) => ({ problem, empty }));
  if (!problem || (!empty && shownByBanner.includes(problem.code))) return null;
  const fix = fixes.find(({ codes }) => codes.test(problem.code));
  const button = fix && (
    <Button size="sm" onClick={fix.open}>
      {t(`problem.${fix.label}`)}
    </Button>
  );
  return <ErrorNotice error={problem} actions={button} onRetry={() => Chats.Retry(chatId).catch(toastError)} />;
}
