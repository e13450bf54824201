import { FolderPlus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { inTurn, Safety, Shell, useQuery } from "@/bridge";
import type { Overview, Rules } from "@/bridge/generated/sandbox";
import { baseName } from "@/i18n";
import { Button, ErrorNotice, Loading, Select, toastError } from "@/ui";
import { ExceptionList, TrustList } from "./ExceptionList";
import { RulesEditor } from "./RulesEditor";

/** The Sandbox section of Settings. */
export function SandboxSettings() {
  const { t } = useTranslation("sandbox");
  const { data, error, reload } = useQuery(() => Safety.GetOverview(), [], ["sandbox.changed"]);
  if (!data) return error ? <ErrorNotice error={error} onRetry={reload} /> : <Loading />;
  return (
    <>
      <p className="text-ink-soft">{t("settings.intro")}</p>
      <ExceptionList exceptions={data.exceptions} />
      <ScopedRules overview={data} />
      <TrustList trust={data.trust} />
    </>
  );
}

const everywhere = "*";
const saving = inTurn();

/** Leaving a field by clicking a switch makes two changes at once; each builds on the last. */
function changeRules(folder: string, change: Partial<Rules>): Promise<void> {
  return saving(async () => {
    const { rules, folders } = await Safety.GetOverview();
    const current = folder ? folders.find((own) => own.folder === folder)?.rules : rules;
    if (current) await Safety.SetRules(folder, { ...current, ...change });
  });
}

function ScopedRules({ overview }: { overview: Overview }) {
  const { t } = useTranslation("sandbox");
  const [scope, setScope] = useState(everywhere);
  const own = overview.folders.find(({ folder }) => folder === scope);
  const save = (change: Partial<Rules>) => changeRules(own?.folder ?? "", change);

  async function addFolder() {
    const folder = await Shell.PickFolder(t("settings.addFolder"));
    if (folder) setScope(await Safety.AddFolder(folder));
  }

  const options = [
    { value: everywhere, label: t("settings.everywhere") },
    ...overview.folders.map(({ folder }) => ({ value: folder, label: baseName(folder), description: folder })),
  ];
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-t pt-7">
        <span className="font-semibold text-base">{t("settings.scope")}</span>
        <Select label={t("settings.scope")} value={own?.folder ?? everywhere} options={options} onChange={setScope} />
        <Button variant="ghost" icon={FolderPlus} onClick={() => addFolder().catch(toastError)}>
          {t("settings.addFolder")}
        </Button>
        <p className="basis-full text-ink-faint">{t(own ? "settings.folderHint" : "settings.everywhereHint")}</p>
      </div>
      <RulesEditor key={own?.folder} overview={overview} rules={own?.rules ?? overview.rules} onChange={save} />
    </>
  );
}
