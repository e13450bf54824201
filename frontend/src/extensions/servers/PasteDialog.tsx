import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { ServerForm } from "@/bridge/generated/extension";
import { Button, Field, Textarea } from "@/ui";
import { FormDialog, useForm } from "../FormDialog";

const blank: ServerForm = { id: "", name: "", transport: "stdio", target: "", variables: [] };

/** The first step of adding a server: paste what its instructions show, or go on to an empty form. */
export function PasteDialog({ onForms, onClose }: { onForms: (forms: ServerForm[]) => void; onClose: () => void }) {
  const { t } = useTranslation("extensions");
  const { form, text } = useForm({ pasted: "" });

  function proceed(forms: ServerForm[]) {
    onClose();
    onForms(forms);
  }

  return (
    <FormDialog
      title={t("servers.add")}
      submitLabel={t("servers.continue")}
      onSubmit={() => Extensions.ParseServers(form.pasted).then(proceed)}
      onClose={onClose}
    >
      <Field label={t("servers.paste")} hint={t("servers.pasteHint")}>
        <Textarea {...text("pasted")} rows={8} spellCheck={false} className="font-mono text-xs" />
      </Field>
      <Button size="sm" className="self-start" onClick={() => proceed([blank])}>
        {t("servers.byHand")}
      </Button>
    </FormDialog>
  );
}
