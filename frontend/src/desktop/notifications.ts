import i18next from "i18next";
import { History, on, Window } from "@/bridge";
import { currentChat } from "@/state/navigation";
import { usePreferences } from "@/state/preferences";

async function notify(chatId: string, reason: "approval" | "done" | "failed") {
  const inSight = document.hasFocus() && currentChat() === chatId;
  if (inSight || !usePreferences.getState().notify) return;
  try {
    const { title } = await History.GetChat(chatId);
    await Window.Notify(chatId, title || "Deskhand", i18next.t(`desktop:notify.${reason}`));
  } catch {
    // Some desktops show no notifications. The sidebar marks the chat all the same.
  }
}

/** Tells of chats that are out of sight, until the returned function is called. */
export function watchChats(): () => void {
  const stops = [
    on("approval.requested", ({ chat }) => void notify(chat, "approval")),
    on("turn.ended", ({ chat, failed, stopped }) => stopped || void notify(chat, failed ? "failed" : "done")),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
