import { useTranslation } from "react-i18next";
import type { UncoveredFile } from "@/bridge/generated/approval";
import { formatBytes } from "@/i18n";
import { PathLabel } from "./PathLabel";
import { describeReason } from "./words";

/** Paths that undo leaves out, each with the reason. */
export function GapList({ gaps, total }: { gaps: readonly UncoveredFile[]; total: number }) {
  const { t } = useTranslation("undo");
  return (
    <ul className="flex flex-col gap-1.5">
      {gaps.map(({ path, reason, bytes }) => (
        <li key={path} className="flex flex-wrap justify-between gap-x-4">
          <PathLabel path={path === "." ? t("uncovered.everything") : path} />
          <span className="text-ink-faint">
            {bytes ? `${formatBytes(bytes)} · ` : ""}
            {describeReason(t, reason)}
          </span>
        </li>
      ))}
      {total > gaps.length && <li className="text-ink-faint">{t("unlisted", { count: total - gaps.length })}</li>}
    </ul>
  );
}
