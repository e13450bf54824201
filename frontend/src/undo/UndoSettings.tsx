/** The Undo section of Settings. */
export function UndoSettings() {
  return null;
}
