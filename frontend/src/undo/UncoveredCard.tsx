import type { Request } from "@/bridge/generated/approval";

/** The body and buttons of an approval of kind uncovered. */
export function UncoveredCard(_props: { chatId: string; request: Request }) {
  return null;
}
