export { CodeBlock } from "./CodeBlock";
export { PathLinks, type WrapPath } from "./inline";
export { Markdown, MarkdownPart } from "./Markdown";
export { shareDefinitions } from "./references";
export { growingSplitter, splitMarkdown } from "./split";
