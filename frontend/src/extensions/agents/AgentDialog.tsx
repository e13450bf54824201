import { ChevronDown } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Form } from "@/bridge/generated/agent";
import type { Skill } from "@/bridge/generated/extension";
import { formatList } from "@/i18n";
import { Button, Field, Input, Menu, MenuCheckbox, Select, Textarea, useControlProps } from "@/ui";
import { FormDialog, useForm, useScopeText } from "../FormDialog";

const blank: Form = { name: "", description: "", instructions: "", model: "", tools: [], skills: [] };

/** The engine's aliases, which follow each family's newest model. */
const models = [
  { value: "opus", label: "Opus" },
  { value: "sonnet", label: "Sonnet" },
  { value: "haiku", label: "Haiku" },
];

const abilities = {
  read: ["Read", "Glob", "Grep"],
  change: ["Edit", "Write", "NotebookEdit"],
  run: ["Bash", "PowerShell"],
  web: ["WebSearch", "WebFetch"],
};

interface AgentDialogProps {
  folder: string;
  /** The agent to change, if it is not a new one. */
  initial?: Form;
  skills: Skill[];
  onClose: () => void;
}

export function AgentDialog({ folder, initial, skills, onClose }: AgentDialogProps) {
  const { t } = useTranslation("extensions");
  const { form, change, text } = useForm(initial ?? blank);
  // A skill that has since been removed stays on offer, so that it can be unticked.
  const lost = form.skills.filter((name) => !skills.some((skill) => skill.name === name));
  return (
    <FormDialog
      title={t(initial ? "agents.edit" : "agents.new")}
      description={useScopeText(folder)}
      submitLabel={t("ui:save")}
      onSubmit={() => Extensions.SaveAgent(folder, initial?.name ?? "", form).then(onClose)}
      onClose={onClose}
    >
      <Field label={t("form.name")}>
        <Input {...text("name")} placeholder={t("agents.nameExample")} />
      </Field>
      <Field label={t("form.description")} hint={t("agents.descriptionHint")}>
        <Textarea {...text("description")} rows={2} />
      </Field>
      <Field label={t("form.instructions")}>
        <Textarea {...text("instructions")} rows={6} className="max-h-[16vh]" />
      </Field>
      <div className="grid grid-cols-3 gap-3">
        <Field label={t("agents.model")}>
          <Select
            value={form.model}
            options={[{ value: "", label: t("agents.sameModel") }, ...models]}
            onChange={(model) => change({ model })}
          />
        </Field>
        <Field label={t("agents.tools")}>
          <NamePicker
            none={t("agents.allTools")}
            groups={Object.entries(abilities).map(([key, names]) => ({ label: t(`agents.ability.${key}`), names }))}
            chosen={form.tools}
            onChange={(tools) => change({ tools })}
          />
        </Field>
        <Field label={t("agents.skills")}>
          <NamePicker
            none={t("agents.noSkills")}
            groups={[
              ...lost.map((name) => ({ label: name, names: [name] })),
              ...skills.map(({ title, name, origin }) => ({
                label: title,
                description: t(`source.${origin.source}`, { plugin: origin.plugin }),
                names: [name],
              })),
            ]}
            chosen={form.skills}
            onChange={(skills) => change({ skills })}
          />
        </Field>
      </div>
    </FormDialog>
  );
}

interface NamePickerProps {
  /** What choosing nothing means. */
  none: string;
  /** Each is one tick, and stands for the engine's names. */
  groups: { label: string; description?: string; names: string[] }[];
  chosen: string[];
  onChange: (names: string[]) => void;
}

function NamePicker({ none, groups, chosen, onChange }: NamePickerProps) {
  const ticked = groups.filter(({ names }) => names.some((name) => chosen.includes(name)));
  const trigger = (
    <Button {...useControlProps()}>
      <span className="flex-1 truncate text-left font-normal">
        {formatList(ticked.map(({ label }) => label)) || none}
      </span>
      <ChevronDown className="size-3.5 text-ink-faint" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {groups.map((group) => (
        <MenuCheckbox
          key={`${group.names} ${group.description}`}
          description={group.description}
          checked={ticked.includes(group)}
          onChange={(on) =>
            onChange(on ? [...chosen, ...group.names] : chosen.filter((name) => !group.names.includes(name)))
          }
        >
          {group.label}
        </MenuCheckbox>
      ))}
    </Menu>
  );
}
