// Writes a synthetic Claude Code history for the benchmark.
// The same options give the same bytes and mtimes (paths are part of the transcripts).
//
//   node main.mjs --out DIR [--sessions 1000] [--long 10000] [--seed 1] [--workspace DIR]
//
//   --out        config dir to fill (use it as CLAUDE_CONFIG_DIR); refused unless empty or missing
//   --sessions   number of sessions, the long one included; about 0.3 MB each on average
//   --long       messages in the long session (0: none); a message is one user or assistant record
//   --workspace  where the 20 project folders are created (default: OUT/workspace)
//
// Prints a JSON summary: counts, the long session, and each needle with the session that holds it
// (a very small history may have no room for every needle; only those planted are listed).
//
// Record shapes follow a transcript of Claude Code 2.1.328. That version opens every session with about
// 115 KB of bookkeeping (skill listing, prompt snapshots, request shape), imitated here with filler text.
// Not generated: subagents, branches, compaction, images, per-request `api-request` records.
import fs from "node:fs";
import path from "node:path";
import { longMessages, out, seed, sessionCount, workspace } from "./options.mjs";
import { normal, pick, random, zipf } from "./random.mjs";
import { code, markdown, words } from "./text.mjs";
import { FILES } from "./tools.mjs";
import { converse, Transcript } from "./transcript.mjs";

const DAY = 86_400_000;
const NEWEST = Date.UTC(2026, 11, 31);
const SPAN = 180 * DAY;
const MEDIAN_MESSAGES = 43;
const PROJECTS = `billing-api web-shop mobile-app data-pipeline design-system docs-site auth-service search-index
  infra cli-tools analytics chat-widget image-proxy scheduler mailer admin-panel game-jam thesis dotfiles blog`.split(
  /\s+/,
);

/** Each needle occurs in exactly one message; `at` is how far into its session. */
const NEEDLES = [
  { word: "zyxquokka", where: "prompt", at: 0.5 },
  { word: "qwvaxolotl", where: "answer", at: 0.5 },
  { word: "xjkpangolin", where: "tool_result", at: 0.5 },
  { word: "饕餮麒麟", where: "answer", at: 0.5 },
  { word: "wzqnarwhal", where: "answer", at: 0.3, long: true },
];

function save(transcript) {
  const dir = path.join(out, "projects", transcript.cwd.replace(/[^a-zA-Z0-9]/g, "-"));
  const file = path.join(dir, `${transcript.sessionId}.jsonl`);
  const data = Buffer.from(transcript.records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  fs.mkdirSync(dir, { recursive: true });
  fs.writeFileSync(file, data);
  fs.utimesSync(file, new Date(transcript.now), new Date(transcript.now));
  return { file, bytes: data.length };
}

function createProject(name) {
  const dir = path.join(workspace, name);
  fs.mkdirSync(path.join(dir, "src"), { recursive: true });
  fs.writeFileSync(path.join(dir, "README.md"), `# ${name}\n\n${markdown(false)}\n`);
  for (const file of FILES) fs.writeFileSync(path.join(dir, file), `${code(3, 10)}\n`);
  return dir;
}

// By default the real CLI deletes transcripts older than 30 days, which is most of this history.
fs.mkdirSync(out, { recursive: true });
fs.writeFileSync(path.join(out, "settings.json"), `${JSON.stringify({ cleanupPeriodDays: 36_500 })}\n`);

const projects = PROJECTS.map(createProject);
const busyProject = zipf(projects);
const summary = {
  out,
  workspace,
  seed,
  projects: Math.min(projects.length, sessionCount),
  sessions: sessionCount,
  messages: 0,
  bytes: 0,
  longSession: null,
  needles: [],
};
const unplanted = NEEDLES.filter((needle) => !needle.long);

for (let i = 0; i < sessionCount; i++) {
  const isLong = i === 0 && longMessages > 0;
  const cwd = projects[i] ?? busyProject();
  // The long session ends last. The other needles are spread over the history, one to a session.
  const start = isLong ? NEWEST : NEWEST - DAY - Math.floor(random() * SPAN);
  const needleIsDue = i >= sessionCount * (1 - unplanted.length / NEEDLES.length);
  const plan = isLong
    ? {
        total: longMessages,
        title: "The long session",
        needles: NEEDLES.filter((n) => n.long),
        lastWords: " End of the long session.",
      }
    : {
        total: Math.min(2000, Math.max(2, Math.round(MEDIAN_MESSAGES * Math.exp(normal())))),
        title: `${pick(["Fix", "Add", "Refactor", "Explain", "Review", "Speed up"])} ${words(2, 5)}`,
        needles: needleIsDue ? unplanted.slice(0, 1) : [],
      };

  const transcript = new Transcript(cwd, start);
  const planted = converse(transcript, plan);
  const { file, bytes } = save(transcript);
  const { sessionId, messages } = transcript;

  summary.messages += messages;
  summary.bytes += bytes;
  if (isLong)
    summary.longSession = { sessionId, title: plan.title, cwd, file, messages, bytes, endsWith: plan.lastWords.trim() };
  else if (planted.length) unplanted.shift();
  summary.needles.push(...planted.map(({ word, where }) => ({ word, where, sessionId, title: plan.title, cwd })));
}

console.log(JSON.stringify(summary, null, 2));
