import { useTranslation } from "react-i18next";
import { ExternalLink } from "@/ui";
import { keysPage } from "./links";

export function KeyHelp() {
  const { t } = useTranslation("account");
  return (
    <div className="rounded-xl bg-hover px-4 py-3 text-ink-soft">
      <div className="flex flex-wrap justify-between gap-x-3">
        <h3 className="font-medium text-ink">{t("help.title")}</h3>
        <ExternalLink href={keysPage}>{t("help.open")}</ExternalLink>
      </div>
      <ol className="my-1.5 list-decimal pl-4.5">
        <li>{t("help.signIn")}</li>
        <li>{t("help.credit")}</li>
        <li>{t("help.create")}</li>
      </ol>
      <p>{t("help.subscription")}</p>
    </div>
  );
}
