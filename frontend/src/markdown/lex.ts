import { Lexer, type Token } from "marked";

const options = { gfm: true, breaks: true };

/** More text can still change the last block, and join it to the one before the blank line above it. */
const unsettledTokens = 3;

/** Returns a lexer for a text that grows: it reads again only the last blocks of what it has seen. */
export function growingLexer(): (text: string) => Token[] {
  let tokens: Token[] = [];
  return (text) => {
    const settled = tokens.slice(0, -unsettledTokens);
    while (settled.length > 0 && settled.at(-1)?.type !== "space") settled.pop();
    const start = settled.map((token) => token.raw).join("");
    // A link's definition changes the blocks above it.
    const resumes = text.startsWith(start) && !text.includes("]:");
    tokens = resumes
      ? [...settled, ...Lexer.lex(text.slice(start.length), { ...options })]
      : Lexer.lex(text, { ...options });
    return tokens;
  };
}
