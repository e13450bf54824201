/** The chat header's sandbox badge. */
export function SandboxBadge(_props: { chatId: string }) {
  return null;
}
