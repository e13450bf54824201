/** The side panel's Activity tab. */
export function ActivityPanel(_props: { chatId: string }) {
  return null;
}
