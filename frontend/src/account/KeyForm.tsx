import { type SubmitEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { Account, Shell } from "@/bridge";
import type { Key } from "@/bridge/generated/account";
import { errorCode } from "@/i18n";
import { Button, Disclosure, ErrorNotice, Field, Input, toastError, useAttempt } from "@/ui";
import { billingPage } from "./links";

interface KeyFormProps {
  /** The key to replace or rename. */
  replaces?: Key;
  /** Folds the name and address away. */
  brief?: boolean;
  onSaved?: () => void;
}

export function KeyForm({ replaces, brief, onSaved }: KeyFormProps) {
  const { t } = useTranslation("account");
  const [secret, setSecret] = useState("");
  const [name, setName] = useState(replaces?.name ?? "");
  const [address, setAddress] = useState(replaces?.address ?? "");
  const attempt = useAttempt();
  const code = errorCode(attempt.error);

  function save(untilQuit: boolean) {
    return attempt.run(async () => {
      await Account.SaveKey({ replaces: replaces?.id ?? "", name, secret, address, untilQuit });
      onSaved?.();
    });
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void save(false);
  }

  const details = (
    <div className="flex flex-col gap-3">
      <Field label={t("form.name")}>
        <Input placeholder={t("form.namePlaceholder")} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field label={t("form.address")} hint={t("form.addressHint")}>
        <Input
          placeholder="https://api.anthropic.com"
          value={address}
          onChange={(event) => setAddress(event.target.value)}
        />
      </Field>
    </div>
  );
  const fix =
    (code === "account:noCredit" && (
      <Button size="sm" onClick={() => Shell.OpenLink(billingPage).catch(toastError)}>
        {t("form.addCredit")}
      </Button>
    )) ||
    (code?.startsWith("extensions:keychain") && (
      <Button size="sm" onClick={() => save(true)}>
        {t("form.untilQuit")}
      </Button>
    ));
  return (
    <form className="flex flex-col gap-3" onSubmit={submit}>
      <Field label={t("form.key")} hint={t(replaces ? "form.keyUnchanged" : "form.keyHint")}>
        {/* A password field would be offered to the web view's own password store. */}
        <Input
          autoFocus
          autoCapitalize="off"
          autoCorrect="off"
          placeholder="sk-ant-…"
          className="not-placeholder-shown:[-webkit-text-security:disc]"
          value={secret}
          onChange={(event) => setSecret(event.target.value)}
        />
      </Field>
      {brief ? <Disclosure label={t("form.more")}>{details}</Disclosure> : details}
      <ErrorNotice error={attempt.error} actions={fix} />
      <Button type="submit" variant="primary" size="lg" busy={attempt.busy} className="mt-1">
        {t("form.save")}
      </Button>
    </form>
  );
}
