import { useTranslation } from "react-i18next";
import { Spinner, useElapsed } from "@/ui";

const usualMs = 400;

function Explanation() {
  const { t } = useTranslation("storage");
  return (
    <div role="status" className="fixed inset-0 flex flex-col items-center justify-center px-6 text-center">
      <Spinner className="mb-3 text-ink-faint" />
      <p className="font-medium text-base">{t("slowStart.title")}</p>
      <p className="mt-1 max-w-sm text-balance text-ink-faint">{t("slowStart.why")}</p>
    </div>
  );
}

/** Fills the window while the backend is still loading, and stays blank when that is over in the usual time. */
export function SlowStart() {
  return useElapsed(usualMs) && <Explanation />;
}
