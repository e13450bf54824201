/** Trust this folder?; mounted with the chat. */
export function TrustDialog(_props: { chatId: string }) {
  return null;
}
