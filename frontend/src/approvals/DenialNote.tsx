import { MessageSquarePlus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Button, Input, isEnter } from "@/ui";

interface DenialNoteProps {
  /** Undefined until the user asks to write one. */
  note: string | undefined;
  onChange: (note: string) => void;
  onDeny: () => void;
}

/** The first thing in a row of answers: a button that turns into a note for Claude. */
export function DenialNote({ note, onChange, onDeny }: DenialNoteProps) {
  const { t } = useTranslation("approvals");
  if (note === undefined) {
    return (
      <Button
        variant="ghost"
        icon={MessageSquarePlus}
        title={t("note.placeholder")}
        className="mr-auto -ml-2 px-2! font-normal"
        onClick={() => onChange("")}
      >
        <span className="@max-md:sr-only">{t("note.add")}</span>
      </Button>
    );
  }
  return (
    <Input
      autoFocus
      aria-label={t("note.label")}
      placeholder={t("note.placeholder")}
      className="mb-1 basis-full"
      value={note}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => isEnter(event) && onDeny()}
    />
  );
}
