/** The side panel's Changes tab. */
export function ChangesPanel(_props: { chatId: string }) {
  return null;
}
