/** The chat header's outline, branch map and menu. */
export function ChatMenu(_props: { chatId: string }) {
  return null;
}
