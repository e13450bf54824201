import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "./Button";
import { Input } from "./Input";
import { isEnter } from "./keys";
import { ErrorNotice } from "./Notice";

interface StringListEditorProps {
  /** The accessible name of the list and of its text box. */
  label: string;
  values: readonly string[];
  /** If it throws or rejects, the error is shown and the typed text stays. */
  onChange: (values: string[]) => unknown;
  placeholder?: string;
  /** More ways to add, such as a folder picker. */
  actions?: ReactNode;
}

/** A list of distinct one-line values, such as sites or folders. */
export function StringListEditor({ label, values, onChange, placeholder, actions }: StringListEditorProps) {
  const { t } = useTranslation("ui");
  const [draft, setDraft] = useState("");
  const [error, setError] = useState<unknown>();
  const entry = draft.trim();

  async function change(next: string[], added?: string) {
    try {
      await onChange([...new Set(next)]);
      // What was typed while the change was being saved stays.
      setDraft((typed) => (typed.trim() === added ? "" : typed));
      setError(undefined);
    } catch (cause) {
      setError(cause);
    }
  }

  const add = () => entry && change([...values, entry], entry);
  const remove = (value: string) => change(values.filter((other) => other !== value));

  return (
    <div className="flex flex-col gap-2">
      {values.length > 0 && (
        <ul aria-label={label} className="divide-y rounded-lg border">
          {values.map((value) => (
            <li key={value} className="flex items-center justify-between gap-2 py-0.5 pr-0.5 pl-2.5">
              <span className="min-w-0 wrap-anywhere">{value}</span>
              <IconButton size="sm" icon={X} label={t("removeValue", { value })} onClick={() => remove(value)} />
            </li>
          ))}
        </ul>
      )}
      <div className="flex gap-2">
        <Input
          aria-label={label}
          value={draft}
          placeholder={placeholder}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={(event) => {
            if (!isEnter(event)) return;
            event.preventDefault();
            void add();
          }}
        />
        <Button disabled={!entry} onClick={add}>
          {t("add")}
        </Button>
        {actions}
      </div>
      <ErrorNotice error={error} />
    </div>
  );
}
