import { useTranslation } from "react-i18next";
import { Button, ErrorNotice } from "@/ui";
import type { useWhole } from "./useWhole";

/** Under an item that is cut short: the way to see all of it. */
export function ShowAll({ whole }: { whole: ReturnType<typeof useWhole> }) {
  const { t } = useTranslation("conversation");
  if (!whole.cut) return null;
  if (whole.error) return <ErrorNotice error={whole.error} onRetry={whole.fetchRest} />;
  return (
    <div className="flex items-center gap-3 text-ink-faint">
      {t("shortened")}
      <Button size="sm" busy={whole.busy} onClick={whole.fetchRest}>
        {t("showAll")}
      </Button>
    </div>
  );
}
