import type { Request } from "@/bridge/generated/approval";

/** The body and buttons of an approval of kind elicitation. */
export function ElicitationCard(_props: { chatId: string; request: Request }) {
  return null;
}
