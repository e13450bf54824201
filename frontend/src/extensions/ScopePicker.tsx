import { ChevronDown, Folder, FolderOpen, Folders } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Shell } from "@/bridge";
import { baseName } from "@/i18n";
import { useChats } from "@/state/chats";
import { recentFolders } from "@/state/recentFolders";
import { Button, Menu, MenuItem, MenuRadioGroup, MenuSeparator, toastError } from "@/ui";

interface ScopePickerProps {
  /** Empty for every folder. */
  folder: string;
  known: readonly string[];
  onChange: (folder: string) => void;
}

/** Offers every folder, those of recent chats, and those that have extensions of their own. */
export function ScopePicker({ folder, known, onChange }: ScopePickerProps) {
  const { t } = useTranslation("extensions");
  const recent = recentFolders(
    5,
    useChats((state) => state.chats),
  );
  const options = [...new Set(["", ...recent, folder, ...known])].map((value) =>
    value
      ? { value, label: baseName(value), description: value, icon: Folder }
      : { value, label: t("scope.everywhere"), icon: Folders },
  );

  async function choose() {
    const picked = await Shell.PickFolder(t("scope.choose"));
    if (picked) onChange(picked);
  }

  const trigger = (
    <Button icon={folder ? Folder : Folders} className="max-w-56">
      <span className="truncate">{folder ? baseName(folder) : t("scope.everywhere")}</span>
      <ChevronDown className="size-3.5 text-ink-faint" />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      <MenuRadioGroup label={t("scope.label")} value={folder} options={options} onChange={onChange} />
      <MenuSeparator />
      <MenuItem icon={FolderOpen} onSelect={() => choose().catch(toastError)}>
        {t("scope.choose")}
      </MenuItem>
    </Menu>
  );
}
