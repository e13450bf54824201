export { CodeBlock } from "./CodeBlock";
export { Markdown, MarkdownPart } from "./Markdown";
export { splitMarkdown } from "./split";
