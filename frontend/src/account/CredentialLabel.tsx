/** Below the composer: which credential is in use. */
export function CredentialLabel(_props: { chatId: string }) {
  return null;
}
