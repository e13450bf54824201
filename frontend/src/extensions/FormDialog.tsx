import { type SubmitEvent, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { baseName } from "@/i18n";
import { Button, Dialog, type DialogProps, ErrorNotice, useAttempt } from "@/ui";

interface FormDialogProps extends Pick<DialogProps, "title" | "description" | "children"> {
  submitLabel: string;
  /** Closes the dialog, or moves on, once it has succeeded. What it throws is shown, and the form is kept. */
  onSubmit: () => Promise<void>;
  onClose: () => void;
}

export function FormDialog({ submitLabel, onSubmit, children, ...dialog }: FormDialogProps) {
  const { t } = useTranslation("ui");
  const id = useId();
  const { busy, error, run } = useAttempt();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void run(onSubmit);
  }

  const footer = (
    <>
      <ErrorNotice error={error} className="mb-2 w-full" />
      <Button onClick={dialog.onClose}>{t("cancel")}</Button>
      <Button type="submit" form={id} variant="primary" busy={busy}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    // A stray click outside would throw away what was typed.
    <Dialog {...dialog} footer={footer} onInteractOutside={(event) => event.preventDefault()}>
      <form id={id} onSubmit={submit} className="flex flex-col gap-4">
        {children}
      </form>
    </Dialog>
  );
}

/** Says where a new entry will apply. */
export function useScopeText(folder: string): string {
  const { t } = useTranslation("extensions");
  return folder ? t("scope.forFolder", { folder: baseName(folder) }) : t("scope.forEverywhere");
}

/** A form's values, and the props that tie a text box to one of them. */
export function useForm<Form>(initial: Form) {
  const [form, setForm] = useState(initial);
  const change = (patch: Partial<Form>) => setForm((current) => ({ ...current, ...patch }));
  const text = <Key extends keyof Form>(key: Key) => ({
    required: true,
    value: form[key],
    onChange: ({ target }: { target: { value: string } }) =>
      setForm((current) => ({ ...current, [key]: target.value })),
  });
  return { form, change, text };
}
