import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import { Code, inOrder, Notice } from "@/ui";

/** When a hook runs, in plain words. */
export function describeEvent(t: TFunction, event: string): string {
  return t([`sandbox:events.${event}`, "sandbox:events.other"], { event });
}

/** Shows, word for word, what is about to be allowed to run outside the sandbox. */
export function OutsideNotice({ commands }: { commands: readonly { when?: string; command: string }[] }) {
  const { t } = useTranslation("extensions");
  return (
    <Notice tone="danger" title={t("outside.title")}>
      {t("outside.text")}
      {inOrder(commands, ({ when, command }, position) => (
        <div key={position} className="mt-2">
          {when && <div className="mb-1 text-xs">{when}</div>}
          <Code className="text-ink">{command}</Code>
        </div>
      ))}
    </Notice>
  );
}
