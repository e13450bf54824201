import powershell from "highlight.js/lib/languages/powershell";
import { common, createLowlight } from "lowlight";
import type { HighlightReply, HighlightRequest, Span } from "./highlight";

const highlighter = createLowlight({ ...common, powershell });
highlighter.registerAlias({
  ini: ["cfg", "conf"],
  json: ["ipynb", "jsonl"],
  vbnet: ["bas", "vba"],
  xml: ["htm", "svelte", "vue"],
});

type Nodes = ReturnType<typeof highlighter.highlight>["children"];

/** Flattens nested tokens: each stretch of text takes the kind of the innermost one. */
function tokenize({ code, language }: HighlightRequest): Span[] {
  const spans: Span[] = [];
  let end = 0;
  function walk(nodes: Nodes, kind?: string) {
    for (const node of nodes) {
      if (node.type === "element") walk(node.children, String(node.properties.className).split(",")[0]);
      if (node.type !== "text") continue;
      const start = end;
      end += node.value.length;
      if (kind) spans.push({ start, end, kind });
    }
  }
  if (highlighter.registered(language)) walk(highlighter.highlight(language, code, { prefix: "" }).children);
  return spans;
}

addEventListener("message", ({ data }: MessageEvent<HighlightRequest>) => {
  postMessage({ id: data.id, spans: tokenize(data) } satisfies HighlightReply);
});
