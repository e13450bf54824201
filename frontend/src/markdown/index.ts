export { CodeBlock } from "./CodeBlock";
export { PathLinks, type WrapPath } from "./inline";
export { Markdown, MarkdownPart } from "./Markdown";
export { growingSplitter, splitMarkdown } from "./split";
