import { useTranslation } from "react-i18next";
import { Extensions, History, useQuery } from "@/bridge";
import { Dialog, ErrorNotice, Loading } from "@/ui";
import { SkillDialog } from "./skills/SkillDialog";

/** Has Claude draft a skill from a chat, for the user to review. */
export function SaveAsSkill({ chatId, onClose }: { chatId: string; onClose: () => void }) {
  const { t } = useTranslation("extensions");
  const { data, error, reload } = useQuery(
    () => Promise.all([History.GetChat(chatId), Extensions.DraftSkill(chatId)]),
    [chatId],
  );
  const dialog = { title: t("skills.fromChat"), onClose };
  if (!data) {
    return (
      <Dialog {...dialog}>
        {error ? <ErrorNotice error={error} onRetry={reload} /> : <Loading label={t("skills.drafting")} />}
      </Dialog>
    );
  }
  const [chat, draft] = data;
  return (
    <SkillDialog {...dialog} description={t("skills.reviewDraft")} folder={chat.folder} initial={draft} offerFolder />
  );
}
