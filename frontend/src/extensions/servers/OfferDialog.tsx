import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Offer } from "@/bridge/generated/extension";
import { formatList } from "@/i18n";
import { Code, Field, Input } from "@/ui";
import { FormDialog, useForm, useScopeText } from "../FormDialog";
import { OutsideNotice } from "../OutsideNotice";

/** Shows a server from another program's configuration before it is copied and started. */
export function OfferDialog({ folder, offer, onClose }: { folder: string; offer: Offer; onClose: () => void }) {
  const { t } = useTranslation("extensions");
  const { form, text } = useForm({ name: offer.name });
  const local = offer.transport === "stdio";
  return (
    <FormDialog
      title={t("servers.add")}
      description={useScopeText(folder)}
      submitLabel={t(local ? "servers.saveAndStart" : "servers.saveAndConnect")}
      onSubmit={() => Extensions.AcceptOffer(folder, offer.id, form.name).then(onClose)}
      onClose={onClose}
    >
      <Field label={t("form.name")}>
        <Input {...text("name")} />
      </Field>
      {local ? <OutsideNotice commands={[{ command: offer.target }]} /> : <Code>{offer.target}</Code>}
      {offer.variables.length > 0 && (
        <p className="text-ink-soft">{t("servers.copiesSecrets", { names: formatList(offer.variables) })}</p>
      )}
    </FormDialog>
  );
}
