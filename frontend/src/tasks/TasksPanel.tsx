/** The side panel's Tasks tab. */
export function TasksPanel(_props: { chatId: string }) {
  return null;
}
