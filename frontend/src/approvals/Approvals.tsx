import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useChat } from "@/chat";
import { focusComposer } from "@/state/draft";
import { deferred } from "@/ui";
import { EscapeDialog } from "./EscapeDialog";

const ApprovalCard = deferred(async () => (await import("./ApprovalCard")).ApprovalCard, null);

/** The chat's oldest waiting request: a card above the composer, or the sandbox dialog. */
export function Approvals({ chatId }: { chatId: string }) {
  const { t } = useTranslation("approvals");
  const approvals = useChat(chatId, (state) => state.approvals);
  const [request] = approvals;
  const View = request?.kind === "escape" ? EscapeDialog : ApprovalCard;
  // An answered request takes the focus away with it, which would send the keyboard back to the top of the window.
  const id = request?.id;
  useEffect(() => {
    if (!id) return;
    return () => void requestAnimationFrame(() => document.activeElement === document.body && focusComposer());
  }, [id]);
  return (
    <>
      {/* A card takes no focus, so it has to be announced. */}
      <p aria-live="assertive" className="sr-only">
        {request && View === ApprovalCard && (
          <span key={request.id}>{t("announcement", { what: t(`kinds.${request.kind}`) })}</span>
        )}
      </p>

      {request && <View key={request.id} chatId={chatId} request={request} waiting={approvals.length - 1} />}
    </>
  );
}
