// Tool calls: {name, input} is what the model sent, `content` what it got back, `detail` the CLI's toolUseResult.
import path from "node:path";
import { chance, int, pick, times } from "./random.mjs";
import { capitalize, code, codeFunction, identifier, word, words } from "./text.mjs";

export const FILES = ["index", "router", "store", "config", "client", "parser", "cache", "queue"].map(
  (name) => `src/${name}.ts`,
);

function readCall(cwd) {
  const filePath = path.join(cwd, pick(FILES));
  const text = code(2, 16);
  const lines = text.split("\n");
  return {
    name: "Read",
    input: { file_path: filePath },
    content: lines.map((line, i) => `${i + 1}\t${line}`).join("\n"),
    detail: {
      type: "text",
      file: { filePath, content: text, numLines: lines.length, startLine: 1, totalLines: lines.length },
    },
  };
}

function editCall(cwd) {
  const filePath = path.join(cwd, pick(FILES));
  const [oldString, newString] = times(2, codeFunction);
  const [removed, added] = [oldString.split("\n"), newString.split("\n")];
  const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
  return {
    name: "Edit",
    input: { file_path: filePath, old_string: oldString, new_string: newString },
    content: `The file ${filePath} has been updated successfully.`,
    detail: {
      filePath,
      oldString,
      newString,
      originalFile: `${oldString}\n\n${code(1, 8)}`,
      structuredPatch: [{ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines }],
      userModified: false,
      replaceAll: false,
    },
  };
}

function writeCall(cwd) {
  const filePath = path.join(cwd, `src/${identifier()}.ts`);
  const content = code(1, 5);
  return {
    name: "Write",
    input: { file_path: filePath, content },
    content: `File created successfully at: ${filePath}`,
    detail: { type: "create", filePath, content, structuredPatch: [], originalFile: null, userModified: false },
  };
}

export function bashCall(_cwd, suffix = "") {
  const input = { command: `npm test -- ${word()}`, description: capitalize(words(3, 5)) };
  const stdout = times(int(2, 40), (i) => `ok ${i + 1} - ${words(3, 8)} (${int(1, 900)} ms)`).join("\n") + suffix;
  if (chance(0.1)) {
    const content = `Exit code 1\n${stdout}\nnot ok - ${words(3, 8)}`;
    return { name: "Bash", input, content, isError: true, detail: `Error: ${content}` };
  }
  const detail = { stdout, stderr: "", interrupted: false, isImage: false, noOutputExpected: false };
  return { name: "Bash", input, content: stdout, isError: false, detail };
}

export const TOOL_CALLS = [readCall, readCall, bashCall, bashCall, editCall, editCall, writeCall];
