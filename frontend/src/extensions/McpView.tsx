import type { Item } from "@/bridge/generated/timeline";

/** Under an MCP tool call: its server's own view, if it has one. */
export function McpView(_props: { chatId: string; item: Item }) {
  return null;
}
