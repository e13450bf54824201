import { Lexer, type Token, type TokensList } from "marked";

const options = { gfm: true, breaks: true };

/** Quotes, lists, links and emphasis nest this deep. The lexer and React both recurse at each level. */
const maxDepth = 64;

class ShallowLexer extends Lexer {
  #depth = 0;

  #descend(read: () => Token[]): Token[] {
    if (++this.#depth > maxDepth) throw new RangeError("Markdown nests too deeply");
    const tokens = read();
    this.#depth--;
    return tokens;
  }

  override blockTokens(text: string, tokens?: TokensList, clipped?: boolean): TokensList {
    return this.#descend(() => super.blockTokens(text, tokens, clipped)) as TokensList;
  }

  override inlineTokens(text: string, tokens?: Token[]): Token[] {
    return this.#descend(() => super.inlineTokens(text, tokens));
  }
}

/** A text that nests too deeply is shown as it was written, as HTML is. */
export function lex(text: string): Token[] {
  try {
    return new ShallowLexer({ ...options }).lex(text);
  } catch {
    return [{ type: "html", raw: text, text, block: true, pre: false }];
  }
}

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
    tokens = resumes ? [...settled, ...lex(text.slice(start.length))] : lex(text);
    return tokens;
  };
}
