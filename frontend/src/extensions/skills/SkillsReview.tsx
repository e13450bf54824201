import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Arrival } from "@/bridge/generated/skill";
import { FormDialog, useScopeText } from "../FormDialog";
import { describeEvent, OutsideNotice } from "../OutsideNotice";
import { PartList } from "../PartList";

interface SkillsReviewProps {
  folder: string;
  arrivals: Arrival[];
  onClose: () => void;
}

export function SkillsReview({ folder, arrivals, onClose }: SkillsReviewProps) {
  const { t } = useTranslation("extensions");
  const commands = arrivals.flatMap(({ name, hooks }) =>
    hooks
      .filter((hook) => hook.outside)
      .map((hook) => ({ when: `${name} · ${describeEvent(t, hook.event)}`, command: hook.action })),
  );
  return (
    <FormDialog
      title={t("skills.importTitle", { count: arrivals.length })}
      description={useScopeText(folder)}
      submitLabel={t("skills.import")}
      onSubmit={() => Extensions.InstallSkills(folder).then(onClose)}
      onClose={onClose}
    >
      {commands.length > 0 && <OutsideNotice commands={commands} />}
      <PartList parts={arrivals} />
    </FormDialog>
  );
}
