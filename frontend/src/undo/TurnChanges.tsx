/** In a turn's footer: what it changed, with Review and Undo. */
export function TurnChanges(_props: { chatId: string; prompt: string }) {
  return null;
}
