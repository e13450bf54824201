import { useTranslation } from "react-i18next";
import { useActions } from "@/state/actions";
import { Dialog, Kbd } from "@/ui";

const typing = [
  { id: "composer.send", label: "desktop:shortcuts.send", shortcut: "enter" },
  { id: "composer.newLine", label: "desktop:shortcuts.newLine", shortcut: "shift+enter" },
  { id: "dialog.close", label: "desktop:shortcuts.escape", shortcut: "escape" },
];

function groupOf(id: string) {
  if (id.startsWith("composer.")) return "writing";
  return /^(chats?|palette)\./.test(id) ? "chats" : "window";
}

/** Lists the shortcuts of the commands that are available now, so it cannot go out of date. */
export function ShortcutsSheet({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation("desktop");
  const actions = [...typing, ...useActions().toSorted((a, b) => a.id.localeCompare(b.id))];
  const group = (name: string) => (
    <section>
      <h3 className="mb-1 font-medium text-ink-faint text-xs">{t(`shortcuts.groups.${name}`)}</h3>
      <dl>
        {actions.map(
          ({ id, label, shortcut }) =>
            shortcut &&
            groupOf(id) === name && (
              <div key={id} className="flex items-center justify-between gap-4 py-1">
                <dt>{t(label)}</dt>
                <dd>
                  <Kbd shortcut={shortcut} />
                </dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
  return (
    <Dialog size="lg" title={t("shortcuts.title")} onClose={onClose}>
      <div className="grid grid-cols-2 gap-x-12 gap-y-5 cramped:grid-cols-1">
        <div className="flex flex-col gap-5">
          {group("chats")}
          {group("writing")}
        </div>
        {group("window")}
      </div>
    </Dialog>
  );
}
