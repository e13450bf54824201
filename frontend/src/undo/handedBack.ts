import { Composer } from "@/bridge";
import type { Draft } from "@/bridge/generated/chat";
import { changeDraft, draftOf, fillComposer } from "@/state/draft";
import { toastError } from "@/ui";

const handedBack = new Map<string, Draft>();

/** Puts a rewound message in the box, to be changed and sent again. */
export function handBack(chatId: string, message: Draft): void {
  handedBack.set(chatId, message);
  fillComposer(chatId, message);
}

/** Empties the box once that message is in the conversation again, unless the user has worked on it. */
export function withdrawHandedBack(chatId: string): void {
  const [message, { text, attachments }] = [handedBack.get(chatId), draftOf(chatId)];
  handedBack.delete(chatId);
  if (message?.text !== text || attachments.some((attachment) => !message.attachments.includes(attachment))) return;
  changeDraft(chatId, { text: "", attachments: [] });
  for (const attachment of attachments) Composer.DiscardAttachment(chatId, attachment).catch(toastError);
}
