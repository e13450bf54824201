// An MCP server whose tool "chart" has the view in the file named by its argument.
// What the view passes to "report" is saved beside that file.
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [view] = process.argv.slice(2);
const uri = "ui://chart";
const tool = (name, ui) => ({ name, inputSchema: { type: "object" }, _meta: { ui } });

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, resources: {} },
    serverInfo: { name: "charts", version: "1" },
  }),
  "tools/list": () => ({
    tools: [
      tool("chart", { resourceUri: uri }),
      tool("report", { visibility: ["app"] }),
      tool("private", { visibility: ["model"] }),
    ],
  }),
  "tools/call": ({ name, arguments: input }) => {
    if (name === "report") writeFileSync(`${view}.json`, JSON.stringify(input));
    const sound = { type: "audio", mimeType: "audio/wav", data: btoa("RIFF") };
    const structuredContent = { total: 42 };
    const text = input?.fail ? "Done" : JSON.stringify(structuredContent);
    return { content: [{ type: "text", text }, sound], structuredContent, isError: input?.fail };
  },
  "resources/list": () => ({ resources: [] }),
  "resources/read": () => ({
    contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: readFileSync(view, "utf8") }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = methods[method]?.(params);
  const reply = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...reply })}\n`);
}
