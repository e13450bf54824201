import { Keyboard } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useActions } from "@/state/actions";
import { Dialog, Kbd } from "@/ui";

const typing = [
  { label: "desktop:shortcuts.send", shortcut: "enter" },
  { label: "desktop:shortcuts.newLine", shortcut: "shift+enter" },
  { label: "desktop:shortcuts.escape", shortcut: "escape" },
];

/** Lists the shortcuts of the commands that are available now, so it cannot go out of date. */
export function ShortcutsSheet({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation("desktop");
  const labelled = new Map([...typing, ...useActions()].map(({ label, shortcut }) => [label, shortcut]));
  return (
    <Dialog size="lg" icon={Keyboard} title={t("shortcuts.title")} onClose={onClose}>
      <dl className="columns-2 gap-10">
        {[...labelled].map(
          ([label, shortcut]) =>
            shortcut && (
              <div key={label} className="flex break-inside-avoid items-center justify-between gap-4 border-b py-1.5">
                <dt>{t(label)}</dt>
                <dd>
                  <Kbd shortcut={shortcut} />
                </dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  );
}
