/** Suggestions, queued messages and the message box, below the conversation. */
export function Composer(_props: { chatId: string }) {
  return null;
}
