/** The chat's waiting approval: a card above the composer, or the sandbox dialog. */
export function Approvals(_props: { chatId: string }) {
  return null;
}
