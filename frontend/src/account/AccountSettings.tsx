import { Ellipsis, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Account, useQuery } from "@/bridge";
import type { Key } from "@/bridge/generated/account";
import { useReadiness } from "@/state/readiness";
import {
  Badge,
  Button,
  Confirm,
  Dialog,
  ErrorNotice,
  IconButton,
  Menu,
  MenuItem,
  Notice,
  Section,
  toastError,
  useAttempt,
} from "@/ui";
import { describeCredential } from "./describe";
import { KeyForm } from "./KeyForm";
import { KeyHelp } from "./KeyHelp";

export function AccountSettings() {
  const { t } = useTranslation("account");
  const account = useReadiness((state) => state.account);
  const signIn = useQuery(Account.GetClaudeCodeSignIn, []);
  const [adding, setAdding] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {t("keys.add")}
    </Button>
  );
  return (
    <>
      <Section title={t("keys.title")} description={t("keys.description")} actions={add}>
        {account?.keys.length === 0 && <p className="px-4 py-3 text-ink-faint">{t("keys.none")}</p>}
        {account?.keys.map((key) => (
          <KeyRow key={key.id} saved={key} />
        ))}
      </Section>
      <Section title={t("others.title")}>
        {account?.hasEnvironment && (
          <CredentialRow id="environment" name={t("label.environment")} description={t("others.environment")} />
        )}
        <CredentialRow
          id="claudeCode"
          name={t("others.claudeCode")}
          description={
            signIn.data ? describeCredential(t, signIn.data) : t(signIn.loading ? "ui:loading" : "others.signedOut")
          }
          unavailable={!signIn.data}
        />
      </Section>
      {adding && (
        <Dialog size="sm" title={t("keys.add")} onClose={() => setAdding(false)}>
          <KeyForm onSaved={() => setAdding(false)} />
          <KeyHelp />
        </Dialog>
      )}
    </>
  );
}

function KeyRow({ saved }: { saved: Key }) {
  const { t } = useTranslation("account");
  const [dialog, setDialog] = useState<"replace" | "remove">();
  const close = () => setDialog(undefined);
  const { id, name } = saved;
  const place = t(saved.untilQuit ? "keys.untilQuit" : "keys.inKeychain");
  return (
    <CredentialRow id={id} name={name} description={[place, saved.address].filter(Boolean).join(" · ")}>
      <Menu trigger={<IconButton size="sm" icon={Ellipsis} label={t("keys.more", { name })} />}>
        <MenuItem icon={Pencil} onSelect={() => setDialog("replace")}>
          {t("keys.replace")}
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => setDialog("remove")}>
          {t("ui:remove")}
        </MenuItem>
      </Menu>
      {dialog === "replace" && (
        <Dialog size="sm" title={t("keys.replace")} onClose={close}>
          <KeyForm replaces={saved} onSaved={close} />
        </Dialog>
      )}
      {dialog === "remove" && (
        <Confirm
          danger
          title={t("keys.removeTitle", { name })}
          description={t("keys.removeBody")}
          confirmLabel={t("ui:remove")}
          onConfirm={() => Account.RemoveKey(id)}
          onClose={close}
        />
      )}
    </CredentialRow>
  );
}

interface CredentialRowProps {
  id: string;
  name: string;
  description: string;
  unavailable?: boolean;
  children?: ReactNode;
}

function CredentialRow({ id, name, description, unavailable, children }: CredentialRowProps) {
  const { t } = useTranslation("account");
  const active = useReadiness((state) => state.account?.active === id);
  const test = useAttempt();
  return (
    <div className="flex flex-col gap-2.5 px-4 py-3">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <div className="font-medium">{name}</div>
          <div className="text-ink-faint">{description}</div>
        </div>
        {active && <Badge tone="accent">{t("keys.inUse")}</Badge>}
        {!active && !unavailable && (
          <Button
            size="sm"
            aria-label={t("keys.useNamed", { name })}
            onClick={() => Account.UseCredential(id).catch(toastError)}
          >
            {t("keys.use")}
          </Button>
        )}
        {id !== "claudeCode" && (
          <Button
            size="sm"
            busy={test.busy}
            aria-label={t("keys.testNamed", { name })}
            onClick={() => test.run(() => Account.TestCredential(id))}
          >
            {t("keys.test")}
          </Button>
        )}
        {children}
      </div>
      <ErrorNotice error={test.error} />
      {test.succeeded && (
        <Notice role="status" tone="success">
          {t("keys.works")}
        </Notice>
      )}
    </div>
  );
}
