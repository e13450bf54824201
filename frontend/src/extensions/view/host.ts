import { inTurn } from "@/bridge";
import type { Tool } from "@/bridge/generated/timeline";
import { errorMessage } from "@/i18n";
import { number, parse, record, text } from "../json";

/** All that a view can have done for it. */
export interface ViewServices {
  post: (message: object) => void;
  /** Arguments and result are JSON. */
  callTool: (name: string, input: string) => Promise<string>;
  resize: (height: number) => void;
}

export interface View {
  html: string;
  title: string;
  /** The call that it draws. */
  call: Tool;
  context: { theme: "light" | "dark"; locale: string; containerDimensions: { maxHeight: number } };
}

const protocolVersion = "2026-01-26";
const refused = -32000;
const methodNotFound = -32601;

const teardownId = "teardown";
const teardownPatienceMs = 500;

/** Speaks the host's side of MCP Apps. */
export function hostView({ html, title, call, context }: View, services: ViewServices) {
  const send = (message: object) => services.post({ jsonrpc: "2.0", ...message });
  // One call at a time, or a view could bury the chat in approvals.
  const calling = inTurn();

  let initialized = false;
  let tornDown: (() => void) | undefined;

  /** Gives the view a moment to save its work before it is removed. */
  const teardown = () =>
    new Promise<void>((resolve) => {
      if (!initialized) return resolve();
      tornDown = resolve;
      setTimeout(resolve, teardownPatienceMs);
      send({ id: teardownId, method: "ui/resource-teardown", params: { reason: "closed" } });
    });

  const receive = (data: unknown) => {
    const { id, method, params: given } = record(data);
    const params = record(given);
    switch (method) {
      case "ui/notifications/sandbox-proxy-ready":
        return send({ method: "ui/notifications/sandbox-resource-ready", params: { html, title } });
      case "ui/initialize":
        return send({
          id,
          result: {
            protocolVersion,
            hostInfo: { name: "Deskhand", version: "1" },
            hostCapabilities: { serverTools: {} },
            hostContext: { ...context, platform: "desktop", displayMode: "inline", availableDisplayModes: ["inline"] },
          },
        });
      case "ui/notifications/initialized":
        initialized = true;
        send({ method: "ui/notifications/tool-input", params: { arguments: record(parse(call.input)) } });
        return send({
          method: "ui/notifications/tool-result",
          params: { content: [{ type: "text", text: call.output ?? "" }], structuredContent: parse(call.structured) },
        });
      case "ui/notifications/size-changed": {
        const height = number(params.height);
        return height === undefined ? undefined : services.resize(height);
      }
      case "ui/request-display-mode":
        return send({ id, result: { mode: "inline" } });
      case undefined:
        return id === teardownId ? tornDown?.() : undefined;
      case "ping":
        return send({ id, result: {} });
      case "tools/call":
        calling(() => services.callTool(text(params.name) ?? "", JSON.stringify(record(params.arguments)))).then(
          (result) => send({ id, result: parse(result) }),
          (error) => send({ id, error: { code: refused, message: errorMessage(error) } }),
        );
        return;
      default:
        if (id !== undefined) send({ id, error: { code: methodNotFound, message: "Method not found" } });
    }
  };
  return { receive, teardown };
}
