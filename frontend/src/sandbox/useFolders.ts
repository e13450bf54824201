import { useChat } from "@/chat";

/** A chat's folders, the working folder first. */
export function useFolders(chatId: string): string[] {
  return useChat(chatId, (state) => [state.folder, ...state.setup.folders]);
}
