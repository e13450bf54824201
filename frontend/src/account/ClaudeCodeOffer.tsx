import { useTranslation } from "react-i18next";
import { Account, useQuery } from "@/bridge";
import { Button, Notice, toastError } from "@/ui";
import { describeCredential } from "./describe";

/** Shown only where Claude Code has a credential of its own. */
export function ClaudeCodeOffer() {
  const { t } = useTranslation("account");
  const { data: signIn } = useQuery(Account.GetClaudeCodeSignIn, []);
  if (!signIn) return null;
  const use = (
    <Button size="sm" onClick={() => Account.UseCredential("claudeCode").catch(toastError)}>
      {t("others.useIt")}
    </Button>
  );
  return (
    <Notice tone="accent" actions={use}>
      {t("others.offer", { account: describeCredential(t, signIn) })}
    </Notice>
  );
}
