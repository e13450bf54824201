import { FileArchive, FolderOpen, Import } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Shell } from "@/bridge";
import { Button, Menu, MenuItem } from "@/ui";

interface ImportMenuProps {
  label: string;
  fileLabel: string;
  patterns: string[];
  primary?: boolean;
  onPicked: (path: string) => Promise<void>;
  /** Also called, with nothing, when a new attempt begins. */
  onError: (error: unknown) => void;
}

/** Asks for a folder or a file to bring in. */
export function ImportMenu({ label, fileLabel, patterns, primary, onPicked, onError }: ImportMenuProps) {
  const { t } = useTranslation("extensions");
  const [busy, setBusy] = useState(false);

  async function bring(picking: Promise<string | undefined>) {
    onError(undefined);
    try {
      const path = await picking;
      setBusy(true);
      if (path) await onPicked(path);
    } catch (error) {
      onError(error);
    }
    setBusy(false);
  }

  const trigger = (
    <Button variant={primary ? "primary" : "secondary"} icon={Import} busy={busy}>
      {label}
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      <MenuItem icon={FolderOpen} onSelect={() => bring(Shell.PickFolder(label))}>
        {t("fromFolder")}
      </MenuItem>
      <MenuItem icon={FileArchive} onSelect={() => bring(Shell.PickFiles(label, patterns).then(([path]) => path))}>
        {fileLabel}
      </MenuItem>
    </Menu>
  );
}
