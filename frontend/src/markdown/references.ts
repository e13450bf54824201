import type { MarkedToken } from "marked";
import { lex } from "./lex";

const mayDefine = /^ {0,3}\[[^[\]\n]+\]:/m;
const bracketed = /\[[^[\]]+\]/g;

/** Puts at the head of each part the definitions of the reference-style links that it uses. */
export function shareDefinitions(parts: string[]): string[] {
  if (parts.length === 1) return parts;
  const definitions = new Map<string, string>();
  for (const part of parts.filter((text) => mayDefine.test(text))) {
    for (const token of lex(part) as MarkedToken[]) {
      if (token.type === "def" && !definitions.has(token.tag)) definitions.set(token.tag, token.raw.trim());
    }
  }
  if (definitions.size === 0) return parts;
  return parts.map((part) => {
    const labels = new Set(
      part.match(bracketed)?.map((label) => label.slice(1, -1).toLowerCase().replace(/\s+/g, " ")),
    );
    return [...[...labels].flatMap((label) => definitions.get(label) ?? []), part].join("\n\n");
  });
}
