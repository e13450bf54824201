import { useTranslation } from "react-i18next";
import { useChat } from "@/chat";
import { deferred } from "@/ui";
import { EscapeDialog } from "./EscapeDialog";

const ApprovalCard = deferred(async () => (await import("./ApprovalCard")).ApprovalCard, null);

/** The chat's oldest waiting request: a card above the composer, or the sandbox dialog. */
export function Approvals({ chatId }: { chatId: string }) {
  const { t } = useTranslation("approvals");
  const approvals = useChat(chatId, (state) => state.approvals);
  const [request] = approvals;
  const View = request?.kind === "escape" ? EscapeDialog : ApprovalCard;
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
