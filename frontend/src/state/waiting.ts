import i18next from "i18next";
import { useLive } from "@/chat/live";
import { toast } from "@/ui";
import { useChats } from "./chats";
import { currentChat, openChat } from "./navigation";

export const nextWaitingShortcut = "mod+shift+j";

/** Goes round the chats that wait for an answer, oldest first, and then round those with something unread. */
export function openNextWaiting(): void {
  const chats = (useChats.getState().chats ?? []).toReversed();
  const asking = (id: string) =>
    useLive.getState().activity.some(({ chat, approvals }) => chat === id && approvals > 0);
  const current = currentChat();
  for (const round of [chats.filter(({ id }) => asking(id)), chats.filter(({ unread }) => unread)]) {
    const next = round[(round.findIndex(({ id }) => id === current) + 1) % round.length];
    if (!next || next.id === current) continue;
    openChat(next.id);
    return;
  }
  toast(i18next.t("app:noneWaiting"));
}
