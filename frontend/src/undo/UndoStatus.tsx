/** Above the composer: a slow capture's progress, and Undo rewind. */
export function UndoStatus(_props: { chatId: string }) {
  return null;
}
