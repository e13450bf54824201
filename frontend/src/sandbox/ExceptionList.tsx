import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Safety } from "@/bridge";
import type { Exception, FolderTrust } from "@/bridge/generated/sandbox";
import { baseName } from "@/i18n";
import { Button, inOrder, Section, toastError } from "@/ui";

/** Everything that may happen without asking, from every source. */
export function ExceptionList({ exceptions }: { exceptions: Exception[] }) {
  const { t } = useTranslation("sandbox");
  return (
    <Section title={t("settings.exceptions")} description={t("settings.exceptionsHint")}>
      {exceptions.length === 0 && <p className="px-4 py-3 text-ink-soft">{t("settings.noExceptions")}</p>}
      {inOrder(exceptions, (exception) => {
        const { kind, subject, source, folder, removable } = exception;
        const where = folder ? t("settings.inFolder", { name: baseName(folder) }) : t("settings.everywhere");
        const title = t(`exceptions.${kind}`);
        return (
          <Row title={title} subject={subject} note={`${t(`sources.${source}`)} · ${where}`}>
            {source === "managed" && <Lock className="text-ink-faint" />}
            {removable && (
              <Button
                size="sm"
                aria-label={t("ui:removeValue", { value: subject || title })}
                onClick={() => Safety.RemoveException(exception).catch(toastError)}
              >
                {t("ui:remove")}
              </Button>
            )}
          </Row>
        );
      })}
    </Section>
  );
}

/** The answers given to "Trust this folder?". */
export function TrustList({ trust }: { trust: FolderTrust[] }) {
  const { t } = useTranslation("sandbox");
  return (
    <Section title={t("settings.trust")} description={t("settings.trustHint")}>
      {trust.length === 0 && <p className="px-4 py-3 text-ink-soft">{t("settings.noTrust")}</p>}
      {trust.map(({ folder, trusted }) => (
        <Row
          key={folder}
          title={baseName(folder)}
          note={`${t(trusted ? "settings.trusted" : "settings.declined")} · ${folder}`}
        >
          <Button size="sm" onClick={() => Safety.ForgetTrust(folder).catch(toastError)}>
            {t(trusted ? "settings.withdraw" : "settings.askAgain")}
          </Button>
        </Row>
      ))}
    </Section>
  );
}

function Row({
  title,
  subject,
  note,
  children,
}: {
  title: string;
  subject?: string;
  note: string;
  children: ReactNode;
}) {
  return (
    <div className="flex items-center justify-between gap-4 px-4 py-2.5">
      <div className="min-w-0 wrap-anywhere">
        <p>
          <span className="mr-1 font-medium">{title}</span>{" "}
          {subject && <code className="rounded bg-hover px-1 py-0.5 text-xs">{subject}</code>}
        </p>
        <p className="text-ink-faint">{note}</p>
      </div>
      {children}
    </div>
  );
}
