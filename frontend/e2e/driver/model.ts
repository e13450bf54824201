import { built } from "./paths";
import { Process } from "./process";

/** One answer of the scripted model; backend/scripted explains each field. */
export interface Step {
  thinking?: string;
  text?: string;
  long?: number;
  tools?: { name: string; input: Record<string, unknown> }[];
  delayMs?: number;
  chunkMs?: number;
  hold?: string;
  stall?: string;
  cut?: number;
  fail?: { status: number; times?: number; model?: string; message?: string; headers?: Record<string, string> };
  usage?: Record<string, number>;
  headers?: Record<string, string>;
  stopReason?: string;
  suggestion?: string;
}

export interface ModelRequest {
  atMs: number;
  kind: "main" | "subagent" | "suggestion" | "compact" | "agent_summary" | "tool_summary" | "title" | "side" | "other";
  path: string;
  model: string;
  key: string;
  body: string;
}

/** The made-up keys that backend/scripted knows. */
export const keys = {
  right: "sk-ant-api03-scripted-made-up-key-0123456789abcdef",
  wrong: "sk-ant-api03-scripted-wrong-key-0123456789abcdef",
  forbidden: "sk-ant-api03-scripted-forbidden-key-0123456789abcdef",
  noCredit: "sk-ant-api03-scripted-no-credit-key-0123456789abcdef",
};

/** The last paragraph of a `long` answer. */
export const longEnd = "That is the end of the long answer.";

/** A prompt that carries its own script. */
export const script = (label: string, ...steps: Step[]) =>
  `${label} @@${JSON.stringify(steps).replaceAll("@", "\\u0040")}@@`;

export const say = (text: string): Step => ({ text });
export const call = (name: string, input: Record<string, unknown>): Step => ({ tools: [{ name, input }] });
export const bash = (command: string, description = "Run a command") => call("Bash", { command, description });
export const unsandboxed = (command: string, description = "This needs to reach outside the folder") =>
  call("Bash", { command, description, dangerouslyDisableSandbox: true });
export const write = (path: string, content: string) => call("Write", { file_path: path, content });
export const agent = (description: string, ...steps: Step[]) =>
  call("Agent", {
    description,
    prompt: script(description, ...steps),
    subagent_type: "general-purpose",
    run_in_background: false,
  });

export class Model {
  private constructor(
    readonly process: Process,
    readonly url: string,
    private readonly control: string,
  ) {}

  static async start() {
    const server = new Process([built("scripted")], {});
    const { url, control } = JSON.parse(await server.firstLine());
    return new Model(server, url, control);
  }

  /** Makes the model take `steps` after any prompt that has `label` as one of its lines. */
  async teach(label: string, ...steps: Step[]) {
    await this.ask("POST", `/teach?label=${encodeURIComponent(label)}`, JSON.stringify(steps));
  }

  /** Lets the steps go on that hold or stall on `name`. */
  async release(name: string) {
    await this.ask("POST", `/release/${encodeURIComponent(name)}`);
  }

  async requests(kind?: ModelRequest["kind"]) {
    const all: ModelRequest[] = JSON.parse(await this.ask("GET", "/requests"));
    return all.filter((request) => !kind || request.kind === kind);
  }

  /** The conversation as the model last saw it, tool results included, as JSON. */
  async context() {
    const last = (await this.requests("main")).at(-1);
    return last ? JSON.stringify(JSON.parse(last.body).messages) : "";
  }

  private async ask(method: string, path: string, body?: string) {
    const response = await fetch(this.control + path, { method, body });
    const text = await response.text();
    if (!response.ok) throw new Error(`The scripted model refused ${path}: ${text}`);
    return text;
  }
}
