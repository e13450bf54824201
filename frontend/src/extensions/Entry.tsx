import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Origin, Overview } from "@/bridge/generated/extension";
import { baseName } from "@/i18n";
import { Card, Confirm, IconButton, Menu, MenuItem, Switch, toastError } from "@/ui";

export interface TabProps {
  /** Empty for every folder. */
  folder: string;
  overview: Overview;
}

/** What a tab is for, beside the buttons that add to it. */
export function TabIntro({ text, children }: { text: string; children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
      <p className="min-w-0 flex-1 basis-40 text-ink-soft">{text}</p>
      <div className="flex gap-2">{children}</div>
    </div>
  );
}

export function EntryList({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Card>
      <ul aria-label={label} className="divide-y">
        {children}
      </ul>
    </Card>
  );
}

interface EntryProps {
  title: string;
  origin: Origin;
  description?: ReactNode;
  badges?: ReactNode;
  controls?: ReactNode;
  /** Drawn across the row, under the rest. */
  children?: ReactNode;
}

/** A skill, server, plugin or agent, and where it comes from. */
export function Entry({ title, origin, description, badges, controls, children }: EntryProps) {
  const { t } = useTranslation("extensions");
  const source = t(`source.${origin.source}`, { plugin: origin.plugin });
  return (
    <li aria-label={title} className="flex flex-col gap-2 px-4 py-3">
      <div className="flex items-start gap-4">
        <div className="min-w-0 flex-1">
          <div className="flex min-h-5.5 flex-wrap items-center gap-x-2">
            <span className="font-medium wrap-anywhere">{title}</span>
            <span className="text-ink-faint text-xs" title={origin.folder}>
              {origin.folder ? t("source.inFolder", { source, folder: baseName(origin.folder) }) : source}
            </span>
            {badges}
          </div>
          {description && <div className="mt-0.5 line-clamp-2 text-ink-soft wrap-anywhere">{description}</div>}
        </div>
        <div className="flex h-5.5 shrink-0 items-center gap-2">{controls}</div>
      </div>
      {children}
    </li>
  );
}

interface EntrySwitchProps {
  folder: string;
  title: string;
  entry: { switch?: string; enabled: boolean };
  /** Takes over switching on, for what must be reviewed first. */
  onEnable?: () => void;
}

export function EntrySwitch({ folder, title, entry, onEnable }: EntrySwitchProps) {
  const { t } = useTranslation("extensions");
  const which = entry.switch;
  if (!which) return null;
  return (
    <Switch
      label={t("use", { name: title })}
      checked={entry.enabled}
      onChange={(on) => (on && onEnable ? onEnable() : Extensions.SetEnabled(folder, which, on).catch(toastError))}
    />
  );
}

interface EntryMenuProps {
  title: string;
  onEdit?: () => void;
  /** What removing it means, and how. */
  removal?: { warning: string; run: () => Promise<void> };
  children?: ReactNode;
}

export function EntryMenu({ title, onEdit, removal, children }: EntryMenuProps) {
  const { t } = useTranslation("extensions");
  const [removing, setRemoving] = useState(false);
  if (!onEdit && !removal && !children) return null;
  return (
    <>
      <Menu align="end" trigger={<IconButton size="sm" icon={Ellipsis} label={t("more", { name: title })} />}>
        {onEdit && (
          <MenuItem icon={Pencil} onSelect={onEdit}>
            {t("ui:edit")}
          </MenuItem>
        )}
        {children}
        {removal && (
          <MenuItem danger icon={Trash2} onSelect={() => setRemoving(true)}>
            {t("ui:remove")}
          </MenuItem>
        )}
      </Menu>
      {removing && removal && (
        <Confirm
          danger
          title={t("removeTitle", { name: title })}
          description={removal.warning}
          confirmLabel={t("ui:remove")}
          onConfirm={removal.run}
          onClose={() => setRemoving(false)}
        />
      )}
    </>
  );
}
