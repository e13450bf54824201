/** The mode picker in the composer. */
export function ModePicker(_props: { chatId: string }) {
  return null;
}
