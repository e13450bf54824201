import { createContext, use } from "react";
import { useStore } from "zustand";
import { useChat } from "@/chat";
import type { Transcript } from "./transcript";

export const TranscriptContext = createContext<Transcript | undefined>(undefined);

export function useTranscript(): Transcript {
  const transcript = use(TranscriptContext);
  if (!transcript) throw new Error("a row is drawn outside a conversation");
  return transcript;
}

export function useChatId(): string {
  return useTranscript().chatId;
}

/** Whether something is unfolded, and a way to flip that. */
export function useFold(key: string, unfoldedAtFirst = false): [open: boolean, toggle: () => void] {
  const { store } = useTranscript();
  const open = useStore(store, ({ folds }) => folds[key] ?? unfoldedAtFirst);
  return [open, () => store.setState(({ folds }) => ({ folds: { ...folds, [key]: !open } }))];
}

/** The words that the user is looking for in this item, if it is the one they jumped to. */
export function useSought(itemId: string): string | undefined {
  return useStore(useTranscript().store, ({ reveal }) => (reveal?.path.at(-1) === itemId ? reveal.query : undefined));
}

/** Whether the chat stands still until the user answers an approval. */
export function useWaitingForUser(): boolean {
  return useChat(useChatId(), ({ approvals }) => approvals.length > 0);
}
