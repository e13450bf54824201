import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import type { Machine } from "./machine";

const day = 86_400_000;

/** A session as Claude Code writes it in a terminal. */
export class TerminalSession {
  readonly id = randomUUID();
  readonly path: string;
  private last: string | null = null;

  constructor(
    machine: Machine,
    private readonly folder: string,
    private readonly daysAgo = 0,
  ) {
    this.path = join(machine.claudeDir, "projects", folder.replace(/[^a-z0-9]/gi, "-"), `${this.id}.jsonl`);
    machine.write(this.path, "");
  }

  turn(prompt: string, answer: string, output?: string) {
    this.add("user", prompt);
    if (output) {
      const id = `toolu_${randomUUID()}`;
      this.add("assistant", [
        { type: "tool_use", id, name: "Bash", input: { command: "ls", description: "List files" } },
      ]);
      this.add("user", [{ type: "tool_result", tool_use_id: id, content: output }]);
    }
    return this.add("assistant", [{ type: "text", text: answer }]);
  }

  private add(role: string, content: unknown) {
    const parentUuid = this.last;
    this.last = randomUUID();
    const timestamp = new Date(Date.now() - this.daysAgo * day).toISOString();
    const message = {
      role,
      content,
      ...(role === "assistant" && { id: `msg_${this.last}`, model: "claude-opus-5-6" }),
    };
    const record = {
      type: role,
      uuid: this.last,
      parentUuid,
      sessionId: this.id,
      cwd: this.folder,
      timestamp,
      message,
    };
    fs.appendFileSync(this.path, `${JSON.stringify(record)}\n`);
    return this;
  }
}
