import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Form } from "@/bridge/generated/skill";
import { baseName } from "@/i18n";
import { Checkbox, Field, Input, Textarea, toast } from "@/ui";
import { FormDialog, useForm } from "../FormDialog";

interface SkillDialogProps {
  title: string;
  description?: string;
  folder: string;
  /** The skill to change, if it is not a new one. */
  path?: string;
  initial?: Form;
  /** Makes `folder` a choice, with every folder as the default. */
  offerFolder?: boolean;
  onClose: () => void;
}

const blank: Form = { name: "", description: "", instructions: "" };

export function SkillDialog({ folder, path = "", initial = blank, offerFolder, ...dialog }: SkillDialogProps) {
  const { t } = useTranslation("extensions");
  const { form, text } = useForm(initial);
  const [inFolder, setInFolder] = useState(!offerFolder);

  async function save() {
    await Extensions.SaveSkill(inFolder ? folder : "", path, form);
    if (offerFolder) toast(t("skills.saved"));
    dialog.onClose();
  }

  return (
    <FormDialog {...dialog} submitLabel={t("ui:save")} onSubmit={save}>
      <Field label={t("form.name")}>
        <Input {...text("name")} placeholder={t("skills.nameExample")} />
      </Field>
      <Field label={t("form.description")} hint={t("skills.descriptionHint")}>
        <Textarea {...text("description")} rows={2} placeholder={t("skills.descriptionExample")} />
      </Field>
      <Field label={t("form.instructions")}>
        <Textarea
          {...text("instructions")}
          rows={9}
          className="max-h-[25vh]"
          placeholder={t("skills.instructionsExample")}
        />
      </Field>
      {offerFolder && (
        <Checkbox label={t("scope.onlyIn", { folder: baseName(folder) })} checked={inFolder} onChange={setInFolder} />
      )}
    </FormDialog>
  );
}
