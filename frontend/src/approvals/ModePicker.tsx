import { FolderPen, Hand, ListChecks } from "lucide-react";
import { useTranslation } from "react-i18next";

import type { Mode } from "@/bridge/generated/approval";
import { useChat } from "@/chat";
import { Select } from "@/ui";

const modes = [
  { value: "work", icon: FolderPen },
  { value: "ask", icon: Hand },
  { value: "plan", icon: ListChecks },
] as const;

/** How much the chat may do without asking. It shows the mode that the engine reports. */
export function ModePicker({ chatId, onChange }: { chatId: string; onChange: (mode: Mode) => void }) {
  const { t } = useTranslation("approvals");
  const current = useChat(chatId, (state) => state.setup.mode);
  const context = useChat(chatId, (state) => state.sandbox.status);
  return (
    <Select<Mode>
      variant="ghost"
      className="@max-sm:min-w-0 @max-sm:shrink"
      label={t("modes.label")}
      value={current}
      options={modes.map((mode) => ({
        ...mode,
        label: t(`modes.${mode.value}`),
        description: t(`modes.${mode.value}Hint`, { context }),
      }))}
      onChange={onChange}
    />
  );
}
