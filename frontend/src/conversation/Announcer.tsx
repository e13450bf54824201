import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useEvent } from "@/bridge";
import { useChat } from "@/chat";
import { useChatId } from "./context";

/** Tells a screen reader when a turn ends. */
export function Announcer() {
  const { t } = useTranslation("conversation");
  const chatId = useChatId();
  const idle = useChat(chatId, ({ status }) => status === "idle");
  const [outcome, setOutcome] = useState<string>();
  useEvent("turn.ended", ({ chat, failed, stopped }) => {
    if (chat !== chatId) return;
    if (stopped) setOutcome("stopped");
    else setOutcome(failed ? "failed" : "finished");
  });
  return (
    <div aria-live="polite" className="sr-only">
      {idle && outcome && t(`announce.${outcome}`)}
    </div>
  );
}
