/** Under the chat header: labels a practice chat, and guides it. */
export function PracticeBanner(_props: { chatId: string }) {
  return null;
}
