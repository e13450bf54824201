/** The grammars we ship, by every name and file extension that they answer to. */
const names = {
  c: ["h", "cpp", "c++", "cc", "hpp"],
  csharp: ["cs", "c#"],
  css: ["scss"],
  diff: ["patch"],
  go: ["golang"],
  html: ["htm", "vue", "svelte"],
  ini: ["cfg", "conf"],
  java: ["kotlin", "kt"],
  json: ["jsonc", "jsonl", "ipynb"],
  markdown: ["md"],
  powershell: ["ps1", "pwsh"],
  python: ["py"],
  r: [],
  rust: ["rs"],
  shellscript: ["sh", "bash", "zsh", "shell", "console"],
  sql: [],
  swift: [],
  toml: [],
  tsx: ["ts", "typescript", "js", "javascript", "jsx", "mjs", "cjs"],
  vb: ["vba", "bas"],
  xml: ["svg", "plist"],
  yaml: ["yml"],
} satisfies Record<string, string[]>;

export type Grammar = keyof typeof names;

const grammars = new Map(
  Object.entries(names).flatMap(([grammar, others]) => [grammar, ...others].map((name) => [name, grammar as Grammar])),
);

export function grammarFor(language = ""): Grammar | undefined {
  return grammars.get(language.toLowerCase());
}
