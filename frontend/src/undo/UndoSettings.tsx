import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Undo, useQuery } from "@/bridge";
import { baseName, formatBytes } from "@/i18n";
import { Button, Confirm, ErrorNotice, Loading, Progress, Section, Select, SettingRow, toastError } from "@/ui";

const budgets = [1, 2, 5, 10, 20, 50, 100].map((gigabytes) => gigabytes * 1e9);

/** The Undo section of Settings. */
export function UndoSettings() {
  const { t } = useTranslation("undo");
  const { data: space, error, reload } = useQuery(() => Undo.GetSpace(), [], ["undo.spaceChanged", "undo.changed"]);
  const [shrinkTo, setShrinkTo] = useState<number>();
  if (!space) return error ? <ErrorNotice error={error} onRetry={reload} /> : <Loading />;
  const { usedBytes, budgetBytes, folders } = space;

  function choose(bytes: number) {
    if (bytes < usedBytes) setShrinkTo(bytes);
    else Undo.SetBudget(bytes).catch(toastError);
  }

  return (
    <>
      <Section title={t("settings.space")} description={t("settings.spaceHint")}>
        <div className="flex flex-col gap-2 px-4 py-3.5">
          <span className="font-medium">
            {t("settings.used", { used: formatBytes(usedBytes), budget: formatBytes(budgetBytes) })}
          </span>
          <Progress label={t("settings.space")} value={usedBytes} max={budgetBytes} />
        </div>
        <SettingRow label={t("settings.budget")} description={t("settings.budgetHint")}>
          <Select
            value={String(budgetBytes)}
            onChange={(value) => choose(Number(value))}
            options={[...new Set([...budgets, budgetBytes])].map((bytes) => ({
              value: String(bytes),
              label: formatBytes(bytes),
            }))}
          />
        </SettingRow>
      </Section>
      <Section title={t("settings.leftOut")} description={t("settings.leftOutHint")}>
        {folders.length === 0 && <p className="px-4 py-3.5 text-ink-faint">{t("settings.noFolders")}</p>}
        {folders.map(({ folder, files, askEach }) => (
          <div key={folder} className="flex items-center gap-4 px-4 py-3">
            <div className="min-w-0 flex-1">
              <div className="truncate font-medium" title={folder}>
                {baseName(folder)}
              </div>
              <div className="text-ink-faint">{t(askEach ? "settings.asks" : "settings.goesOn", { count: files })}</div>
            </div>
            <Button size="sm" onClick={() => Undo.AskAgain(folder).catch(toastError)}>
              {t("settings.askAgain")}
            </Button>
          </div>
        ))}
      </Section>
      {shrinkTo !== undefined && (
        <Confirm
          danger
          title={t("settings.shrink")}
          description={t("settings.shrinkHint", { budget: formatBytes(shrinkTo) })}
          confirmLabel={t("settings.shrinkNow")}
          onConfirm={() => Undo.SetBudget(shrinkTo)}
          onClose={() => setShrinkTo(undefined)}
        />
      )}
    </>
  );
}
