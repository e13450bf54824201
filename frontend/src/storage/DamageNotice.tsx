import { useTranslation } from "react-i18next";
import { Damage, useQuery } from "@/bridge";
import { Button, Notice, toastError } from "@/ui";

/** The files whose loss has words of its own. */
const described = [
  "history",
  "checkpoints",
  "account",
  "sandbox",
  "budget",
  "network",
  "extensions",
  "drafts",
  "replaced",
] as const;

/** Across the top of the window: says what a damaged file has cost, at every start until it is dismissed. */
export function DamageNotice() {
  const { t } = useTranslation("storage");
  const { data: files, reload } = useQuery(() => Damage.ListFiles(), []);
  if (!files?.length) return null;
  const kinds = new Set(files.map(({ name }) => described.find((kind) => name.startsWith(`${kind}.`)) ?? "other"));
  const actions = (
    <>
      <Button size="sm" onClick={() => Damage.Reveal().catch(toastError)}>
        {t("damage.reveal")}
      </Button>
      <Button size="sm" onClick={() => Damage.Dismiss().then(reload, toastError)}>
        {t("ui:dismiss")}
      </Button>
    </>
  );
  return (
    <Notice
      role="alert"
      tone="attention"
      className="shrink-0 rounded-none! border-x-0 border-t-0 px-4.5!"
      title={t("damage.title")}
      actions={actions}
    >
      <ul className="max-h-[25vh] list-disc overflow-y-auto pl-4.5">
        {[...kinds].map((kind) => (
          <li key={kind}>{t(`damage.${kind}`)}</li>
        ))}
      </ul>
    </Notice>
  );
}
