import type { TFunction } from "i18next";
import type { InUse } from "@/bridge/generated/account";

/** Says in plain words which credential is in use. `t` reads the "account" texts. */
export function describeCredential(t: TFunction, inUse: InUse): string {
  if (inUse.source !== "claudeCode") return t(`label.${inUse.source}`, { name: inUse.name });
  const plan = inUse.subscription && t("label.plan", { plan: inUse.subscription });
  return [describeSource(t, inUse), inUse.email, inUse.organization, plan].filter(Boolean).join(" · ");
}

function describeSource(t: TFunction, { provider, apiKeySource, tokenSource }: InUse): string {
  const known = (group: string, name: string) => t([`${group}.${name}`, "label.unknown"], { name, nsSeparator: false });
  if (provider && provider !== "firstParty") return known("provider", provider);
  if (apiKeySource && apiKeySource !== "none") return known("keySource", apiKeySource);
  if (tokenSource && tokenSource !== "none") return t(tokenSource === "claude.ai" ? "token.signIn" : "token.token");
  return t("label.claudeCode");
}
