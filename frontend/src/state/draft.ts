import { create } from "zustand";
import { Chats, Composer, inTurn } from "@/bridge";
import type { Delivery, Draft } from "@/bridge/generated/chat";
import { toastError } from "@/ui";

const blank: Draft = { text: "", attachments: [] };
const saveEveryMs = 250;

/** What is written in each chat that has been opened. The backend's copy follows it. */
const useDrafts = create<Record<string, Draft>>(() => ({}));

/** Counts the calls to `focusComposer`. */
export const useFocusRequests = create(() => 0);

/** The folder of each chat whose saved draft has been asked for. */
const folders = new Map<string, string>();
const timers = new Map<string, ReturnType<typeof setTimeout>>();

const storing = inTurn();
const sending = inTurn();

export function draftOf(chatId: string): Draft {
  return useDrafts.getState()[chatId] ?? blank;
}

export function useDraft<Part>(chatId: string, select: (draft: Draft) => Part): Part {
  return useDrafts((drafts) => select(drafts[chatId] ?? blank));
}

export function isBlank({ text, attachments }: Draft): boolean {
  return text.trim() === "" && attachments.length === 0;
}

export function changeDraft(chatId: string, change: Partial<Draft>): void {
  useDrafts.setState({ [chatId]: { ...draftOf(chatId), ...change } });
  if (timers.has(chatId)) return;
  timers.set(
    chatId,
    setTimeout(() => saveDraft(chatId), saveEveryMs),
  );
}

/** Saves a change at once, if one is waiting. */
export function saveDraft(chatId: string): void {
  const folder = folders.get(chatId);
  clearTimeout(timers.get(chatId));
  if (!timers.delete(chatId) || folder === undefined) return;
  storing(() => Composer.SaveDraft(chatId, folder, draftOf(chatId))).catch(toastError);
}

function joined(first: Draft, second: Draft): Draft {
  const known = new Set(first.attachments.map(({ origin, path }) => origin ?? path));
  const others = second.attachments.filter(({ origin, path }) => !known.has(origin ?? path));
  return {
    text: [...new Set([first.text, second.text])].filter((text) => text.trim()).join("\n\n"),
    attachments: [...first.attachments, ...others],
  };
}

/** Fetches the saved draft the first time a chat is opened. What was typed meanwhile is kept. */
export async function loadDraft(chatId: string, folder: string): Promise<void> {
  const known = folders.has(chatId);
  folders.set(chatId, folder);
  if (known) return;
  await storing(async () => {
    const saved = await Composer.LoadDraft(chatId, folder);
    if (!isBlank(saved)) fillComposer(chatId, saved);
  });
}

/** Puts text and attachments in a chat's message box, ahead of anything that is there already. */
export function fillComposer(chatId: string, draft: Partial<Draft>): void {
  changeDraft(chatId, joined({ ...blank, ...draft }, draftOf(chatId)));
  focusComposer();
}

export function focusComposer(): void {
  useFocusRequests.setState((count) => count + 1, true);
}

/** Empties the box at once, and puts the message back if the chat does not accept it. */
export async function sendDraft(chatId: string, delivery: Delivery): Promise<void> {
  const draft = draftOf(chatId);
  changeDraft(chatId, blank);
  try {
    await sending(() => Chats.Send(chatId, { ...draft, text: draft.text.trim() }, delivery));
  } catch (error) {
    fillComposer(chatId, draft);
    throw error;
  } finally {
    saveDraft(chatId);
  }
}

/** Stops the turn. The messages that were waiting return to the box. */
export async function stopTurn(chatId: string): Promise<void> {
  const returned = await Chats.Stop(chatId);
  if (returned.length > 0) fillComposer(chatId, returned.reduce(joined));
}
