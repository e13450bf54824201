import "@/i18n";
import i18next from "i18next";
import { expect, test } from "vitest";
import type { InUse } from "@/bridge/generated/account";
import { describeCredential } from "./describe";

const describe = (inUse: Partial<InUse>) =>
  describeCredential(i18next.getFixedT("en", "account"), { source: "claudeCode", ...inUse });

test("every source of a key has words of its own", () => {
  const sources = ["ANTHROPIC_API_KEY", "apiKeyHelper", "/login managed key", "none"];
  const legacy = ["user", "project", "org", "temporary", "oauth"];
  const texts = [...sources, ...legacy].map((apiKeySource) => describe({ apiKeySource }));
  expect(new Set(texts).size).toBe(9);
  expect(texts.filter((text) => /calls|keySource/.test(text))).toEqual([]);
});

test.each<[Partial<InUse>, string]>([
  [{ source: "keychain", name: "Work" }, "Keychain: Work"],
  [{ source: "environment" }, "Environment variable"],
  [{ apiKeySource: "vault:v2.1" }, "A source that Claude Code calls “vault:v2.1”"],
  [{ apiKeySource: "none", provider: "bedrock" }, "Amazon Bedrock"],
  [
    { tokenSource: "claude.ai", provider: "firstParty", email: "me@example.com", subscription: "Max" },
    "Your Claude sign-in · me@example.com · Max plan",
  ],
])("%o reads as %s", (inUse, text) => {
  expect(describe(inUse)).toBe(text);
});
