/** The dialog that the chat menu opens for Save this chat as a skill. */
export function SaveAsSkill(_props: { chatId: string; onClose: () => void }) {
  return null;
}
