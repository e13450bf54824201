import { createCssVariablesTheme, createHighlighterCore, type LanguageInput } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import type { HighlightReply, HighlightRequest, Span } from "./highlight";
import type { Grammar } from "./languages";

const grammars: Record<Grammar, LanguageInput> = {
  c: () => import("shiki/langs/c.mjs"),
  csharp: () => import("shiki/langs/csharp.mjs"),
  css: () => import("shiki/langs/css.mjs"),
  diff: () => import("shiki/langs/diff.mjs"),
  go: () => import("shiki/langs/go.mjs"),
  html: () => import("shiki/langs/html.mjs"),
  ini: () => import("shiki/langs/ini.mjs"),
  java: () => import("shiki/langs/java.mjs"),
  json: () => import("shiki/langs/json.mjs"),
  markdown: () => import("shiki/langs/markdown.mjs"),
  powershell: () => import("shiki/langs/powershell.mjs"),
  python: () => import("shiki/langs/python.mjs"),
  r: () => import("shiki/langs/r.mjs"),
  rust: () => import("shiki/langs/rust.mjs"),
  shellscript: () => import("shiki/langs/shellscript.mjs"),
  sql: () => import("shiki/langs/sql.mjs"),
  swift: () => import("shiki/langs/swift.mjs"),
  toml: () => import("shiki/langs/toml.mjs"),
  tsx: () => import("shiki/langs/tsx.mjs"),
  vb: () => import("shiki/langs/vb.mjs"),
  xml: () => import("shiki/langs/xml.mjs"),
  yaml: () => import("shiki/langs/yaml.mjs"),
};

const theme = createCssVariablesTheme();
const longestLine = 1000;

// The JavaScript engine needs neither WebAssembly nor eval, which the content security policy forbids.
const ready = createHighlighterCore({ themes: [theme], engine: createJavaScriptRegexEngine({ forgiving: true }) });

async function tokenize({ code, grammar }: HighlightRequest): Promise<Span[]> {
  const highlighter = await ready;
  if (!highlighter.getLoadedLanguages().includes(grammar)) await highlighter.loadLanguage(grammars[grammar]);
  const lines = highlighter.codeToTokensBase(code, { lang: grammar, theme, tokenizeMaxLineLength: longestLine });
  return lines
    .flat()
    .filter(({ color, content }) => color !== theme.colors?.["editor.foreground"] && content.trim())
    .map(({ offset, content, color }) => ({ start: offset, end: offset + content.length, color }));
}

addEventListener("message", async ({ data }: MessageEvent<HighlightRequest>) => {
  // Code that cannot be highlighted stays plain.
  const reply: HighlightReply = { id: data.id, spans: await tokenize(data).catch(() => []) };
  postMessage(reply);
});
