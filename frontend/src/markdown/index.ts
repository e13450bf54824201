export { CodeBlock } from "./CodeBlock";
export { Markdown, MarkdownPart } from "./Markdown";
export { splitMarkdown } from "./split";
export { PathLinks, type WrapPath } from "./inline";
