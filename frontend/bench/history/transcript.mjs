import { chance, hex, int, pick, times, uuid } from "./random.mjs";
import { capitalize, identifier, markdown, paragraph, sentence, word, words } from "./text.mjs";
import { bashCall, TOOL_CALLS } from "./tools.mjs";

const VERSION = "2.1.328";
const MODEL = "claude-opus-5-5";

const filler = (bytes) => words(bytes / 4, bytes / 4).slice(0, bytes);
const SKILL_LISTING = filler(13_000);
const SYSTEM_PROMPT = times(6, () => filler(2_200));
const TOOL_SCHEMAS = times(12, () => ({ name: capitalize(identifier()), description: filler(2_600) }));

export class Transcript {
  records = [];
  messages = 0;
  #leafUuid = null;
  #promptId;

  constructor(cwd, start) {
    this.sessionId = uuid();
    this.cwd = cwd;
    this.now = start;
    this.gitBranch = chance(0.6) ? "main" : `feature/${word()}-${word()}`;
  }

  get timestamp() {
    return new Date(this.now).toISOString();
  }

  /** Appends a record that stands outside the parentUuid chain. */
  note(type, fields) {
    this.records.push({ type, ...fields, sessionId: this.sessionId });
  }

  /** Appends a record to the parentUuid chain. */
  link(type, fields) {
    const { cwd, sessionId, gitBranch } = this;
    const parentUuid = this.#leafUuid;
    this.#leafUuid = uuid();
    this.now += int(200, 6000);
    if (type !== "attachment") this.messages++;
    this.records.push({
      parentUuid,
      isSidechain: false,
      type,
      ...fields,
      uuid: this.#leafUuid,
      timestamp: this.timestamp,
      userType: "external",
      entrypoint: "cli",
      cwd,
      sessionId,
      version: VERSION,
      gitBranch,
    });
  }

  prompt(content) {
    this.#promptId = uuid();
    this.now += int(5_000, 120_000);
    this.note("queue-operation", { operation: "enqueue", timestamp: this.timestamp });
    this.note("queue-operation", { operation: "dequeue", timestamp: this.timestamp });
    this.link("user", { promptId: this.#promptId, message: { role: "user", content }, permissionMode: "default" });
  }

  bookkeeping() {
    this.link("attachment", { attachment: { type: "skill_listing", content: SKILL_LISTING } });
    this.link("attachment", { attachment: { type: "prompt_snapshot", systemPrompt: SYSTEM_PROMPT } });
    const shape = { system: SYSTEM_PROMPT.map((text) => ({ type: "text", text })), tools: TOOL_SCHEMAS };
    this.note("api-request-shape", { shapeHash: hex(64), timestamp: this.timestamp, version: VERSION, shape });
    this.link("attachment", {
      attachment: { type: "prompt_snapshot", systemPrompt: SYSTEM_PROMPT, tools: TOOL_SCHEMAS },
    });
  }

  /** One API response. The CLI writes a record for each content block, all with the same message id. */
  respond(blocks, stopReason) {
    const [id, requestId] = [`msg_${hex(24)}`, `req_${hex(24)}`];
    const usage = {
      input_tokens: int(2, 400),
      cache_creation_input_tokens: int(0, 4000),
      cache_read_input_tokens: int(15_000, 150_000),
      output_tokens: int(30, 1200),
      server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
      service_tier: "standard",
    };
    for (const [apiBlockIndex, block] of blocks.entries()) {
      this.link("assistant", {
        message: {
          id,
          type: "message",
          role: "assistant",
          model: MODEL,
          content: [block],
          stop_reason: stopReason,
          stop_sequence: null,
          usage,
        },
        apiBlockIndex,
        requestId,
      });
    }
  }

  callTool({ name, input, content, isError, detail }, leadingBlocks) {
    const id = `toolu_${hex(24)}`;
    this.respond([...leadingBlocks, { type: "tool_use", id, name, input }], "tool_use");
    this.link("user", {
      promptId: this.#promptId,
      message: { role: "user", content: [{ tool_use_id: id, type: "tool_result", content, is_error: isError }] },
      toolUseResult: detail,
      sourceToolAssistantUUID: this.#leafUuid,
    });
  }

  endTurn(prompt) {
    this.note("last-prompt", { lastPrompt: prompt.slice(0, 200), leafUuid: this.#leafUuid });
  }
}

/** Fills a transcript with exactly `total` messages and returns the needles that it found a place for. */
export function converse(transcript, { total, title, needles, lastWords = "" }) {
  const waiting = new Set(needles);
  const left = () => total - transcript.messages;
  const plant = (where) => {
    const needle = [...waiting].find((n) => n.where === where && transcript.messages >= n.at * total);
    return waiting.delete(needle) ? ` ${needle.word}` : "";
  };
  const chineseShare = chance(0.1) ? 0.8 : 0.03;

  while (left() > 0) {
    const chinese = chance(chineseShare);
    const isFirst = transcript.messages === 0;
    const prompt = paragraph(chinese) + plant("prompt");
    transcript.prompt(prompt);
    if (isFirst) {
      transcript.bookkeeping();
      transcript.note("ai-title", { aiTitle: title });
    }
    for (let calls = int(0, 6); calls > 0 && left() > 4; calls--) {
      const leading = [];
      if (chance(0.2)) leading.push({ type: "thinking", thinking: paragraph(false), signature: hex(200) });
      if (chance(0.4)) leading.push({ type: "text", text: sentence(chinese) });
      const needle = plant("tool_result");
      transcript.callTool(needle ? bashCall(transcript.cwd, needle) : pick(TOOL_CALLS)(transcript.cwd), leading);
    }
    // A turn takes at least two messages, so never leave exactly one.
    const blocks = left() === 2 ? [{ type: "text", text: sentence(chinese) }] : [];
    const ending = left() <= 2 ? lastWords : "";
    blocks.push({ type: "text", text: `${markdown(chinese)}\n\n${sentence(chinese)}${plant("answer")}${ending}` });
    transcript.respond(blocks, "end_turn");
    transcript.endTurn(prompt);
  }
  transcript.note("ai-title", { aiTitle: title });
  return needles.filter((needle) => !waiting.has(needle));
}
