import { Plus, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { ServerForm } from "@/bridge/generated/extension";
import type { Transport, Variable } from "@/bridge/generated/server";
import { Button, Checkbox, Field, IconButton, Input, inOrder, Segmented, Textarea } from "@/ui";
import { FormDialog, useForm, useScopeText } from "../FormDialog";
import { OutsideNotice } from "../OutsideNotice";

const transports: Transport[] = ["stdio", "http", "sse"];

interface ServerDialogProps {
  folder: string;
  initial: ServerForm;
  /** How many more servers of the same paste follow. */
  waiting: number;
  onClose: () => void;
}

export function ServerDialog({ folder, initial, waiting, onClose }: ServerDialogProps) {
  const { t } = useTranslation("extensions");
  const scope = useScopeText(folder);
  const { form, change, text } = useForm(initial);
  const local = form.transport === "stdio";
  return (
    <FormDialog
      title={t(form.id ? "servers.edit" : "servers.add")}
      description={form.id ? undefined : `${scope} ${waiting > 0 ? t("servers.waiting", { count: waiting }) : ""}`}
      submitLabel={t(local ? "servers.saveAndStart" : "servers.saveAndConnect")}
      onSubmit={() => Extensions.SaveServer(folder, form).then(onClose)}
      onClose={onClose}
    >
      <div className="flex flex-wrap gap-4">
        <Field label={t("form.name")} className="flex-1 basis-40">
          <Input {...text("name")} />
        </Field>
        <Field label={t("servers.kind")}>
          <Segmented
            value={form.transport}
            options={transports.map((value) => ({ value, label: t(`servers.transport.${value}`) }))}
            onChange={(transport) => change({ transport })}
          />
        </Field>
      </div>
      <Field label={t(local ? "servers.command" : "servers.address")}>
        {/* It grows with its text: no part of a command may be out of sight. */}
        <Textarea
          {...text("target")}
          rows={Math.ceil(form.target.length / 60) + form.target.split("\n").length - 1 || 1}
          spellCheck={false}
          className="break-all font-mono text-xs/5"
        />
      </Field>
      <Variables
        kind={local ? "variables" : "headers"}
        variables={form.variables}
        kept={form.id ? initial.variables : []}
        onChange={(variables) => change({ variables })}
      />
      {local && <OutsideNotice commands={[]} />}
    </FormDialog>
  );
}

interface VariablesProps {
  kind: "variables" | "headers";
  variables: Variable[];
  /** As saved before, with the secret values left in the keychain. */
  kept: Variable[];
  onChange: (variables: Variable[]) => void;
}

function Variables({ kind, variables, kept, onChange }: VariablesProps) {
  const { t } = useTranslation("extensions");
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 font-medium">{t(`servers.${kind}.title`)}</legend>
      {inOrder(variables, (variable, position) => {
        const change = (patch: Partial<Variable>) =>
          onChange(variables.map((other) => (other === variable ? { ...variable, ...patch } : other)));
        const inKeychain = variable.secret && kept.some(({ name, secret }) => secret && name === variable.name);
        return (
          <div key={position} className="flex items-center gap-2">
            <Input
              required
              aria-label={t(`servers.${kind}.name`)}
              placeholder={t("form.name")}
              className="font-mono text-xs"
              value={variable.name}
              onChange={(event) => change({ name: event.target.value })}
            />
            <Input
              type={variable.secret ? "password" : "text"}
              aria-label={t("servers.valueOf", { name: variable.name })}
              placeholder={t(inKeychain ? "servers.unchanged" : "servers.value")}
              className="font-mono text-xs"
              value={variable.value}
              onChange={(event) => change({ value: event.target.value })}
            />
            <Checkbox
              className="shrink-0 pl-1"
              label={t("servers.secret")}
              checked={variable.secret}
              onChange={(secret) => change({ secret })}
            />
            <IconButton
              size="sm"
              icon={X}
              label={t("ui:remove")}
              onClick={() => onChange(variables.filter((other) => other !== variable))}
            />
          </div>
        );
      })}
      <div className="flex items-center gap-3">
        <Button size="sm" icon={Plus} onClick={() => onChange([...variables, { name: "", value: "", secret: true }])}>
          {t(`servers.${kind}.add`)}
        </Button>
        <p className="text-ink-faint text-xs">{t("servers.secretHint")}</p>
      </div>
    </fieldset>
  );
}
