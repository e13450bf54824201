/** The side panel's Files tab. */
export function FilesPanel(_props: { chatId: string }) {
  return null;
}
