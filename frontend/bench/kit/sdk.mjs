// Times Anthropic's Agent SDK for the benchmark's baselines, in the environment of a scratch machine.
//
//   node sdk.mjs <runs> list | messages <session> | turns <folder>
//
// Prints a JSON list with one sample per run.
import { PassThrough } from "node:stream";
import { getSessionMessages, listSessions, query } from "@anthropic-ai/claude-agent-sdk";

const [runs, name, argument] = process.argv.slice(2);

async function elapsed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Milliseconds to first text from a new engine, and then from the same one, live. */
async function turns(cwd) {
  const prompt = new PassThrough({ objectMode: true });
  const options = { cwd, includePartialMessages: true, pathToClaudeCodeExecutable: process.env.DESKHAND_CLI };
  let frames;
  const reach = async (isWanted) => {
    for (;;) {
      const { value, done } = await frames.next();
      if (done) throw new Error("the engine ended early");
      if (isWanted(value)) return;
    }
  };
  const turn = async () => {
    const ms = await elapsed(() => {
      frames ??= query({ prompt, options });
      prompt.write({ type: "user", parent_tool_use_id: null, message: { role: "user", content: "Hello" } });
      return reach((frame) => frame.event?.delta?.type === "text_delta");
    });
    await reach((frame) => frame.type === "result");
    return ms;
  };
  const sample = { cold: await turn(), live: await turn() };
  frames.close();
  return sample;
}

const take = {
  list: () => elapsed(listSessions),
  messages: (session) => elapsed(() => getSessionMessages(session)),
  turns,
}[name];

const samples = [];
for (let run = 0; run < Number(runs); run++) samples.push(await take(argument));
console.log(JSON.stringify(samples));
