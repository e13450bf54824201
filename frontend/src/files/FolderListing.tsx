import {
  File,
  FileImage,
  FileSpreadsheet,
  FileText,
  Film,
  Folder,
  FolderOpen,
  Globe,
  type LucideIcon,
} from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Entry, Listing } from "@/bridge/generated/preview";
import { baseName, formatBytes } from "@/i18n";
import { openPanel } from "@/state/navigation";
import { Checkbox, EmptyState, FileName, VirtualList } from "@/ui";

const icons: [RegExp, LucideIcon][] = [
  [/\.(png|jpe?g|gif|webp|svg|heic|bmp|tiff?)$/i, FileImage],
  [/\.(csv|tsv|xls[xm]?|ods|numbers)$/i, FileSpreadsheet],
  [/\.(txt|md|pdf|docx?|odt|rtf|pages)$/i, FileText],
  [/\.(mov|mp4|m4v|webm|mkv|avi)$/i, Film],
  [/\.html?$/i, Globe],
];

export function iconFor({ name, isDir }: Entry): LucideIcon {
  return isDir ? Folder : (icons.find(([pattern]) => pattern.test(name))?.[1] ?? File);
}

/** A folder's contents, after the folders that were added to the chat. */
export function FolderListing({ listing, added }: { listing: Listing; added: readonly string[] }) {
  const { t } = useTranslation("files");
  const [showHidden, setShowHidden] = useState(false);
  const visible = listing.entries.filter((entry) => !entry.name.startsWith("."));
  const hidden = listing.entries.length - visible.length;
  const entries = [
    ...added.map((path) => ({ name: baseName(path), path, isDir: true, bytes: 0, modifiedAtMs: 0 })),
    ...(showHidden ? listing.entries : visible),
  ];
  return (
    <>
      {entries.length === 0 && <EmptyState icon={FolderOpen} title={t("empty")} />}
      <VirtualList data={entries} itemSize={32} className={entries.length > 0 ? "min-h-0 flex-1 py-2" : "max-h-0"}>
        {(entry, position) => {
          const Icon = iconFor(entry);
          return (
            <div key={entry.path} className="px-2">
              <button
                type="button"
                onClick={() => openPanel("files", entry.path)}
                className="flex h-8 w-full items-center gap-2.5 rounded-lg px-2 text-left -outline-offset-2 hover:bg-hover"
              >
                <Icon className={entry.isDir ? "text-accent-ink" : "text-ink-faint"} />
                <FileName name={entry.name} />
                <span className="ml-auto shrink-0 text-ink-faint text-xs tabular-nums">
                  {position < added.length ? t("added") : !entry.isDir && formatBytes(entry.bytes)}
                </span>
              </button>
            </div>
          );
        }}
      </VirtualList>
      {hidden > 0 && (
        <Checkbox
          className="border-t px-4 py-2 text-ink-soft"
          checked={showHidden}
          onChange={setShowHidden}
          label={t("showHidden", { count: hidden })}
        />
      )}
      {listing.truncated && <p className="border-t px-4 py-2 text-ink-faint text-xs">{t("cutFolder")}</p>}
    </>
  );
}
