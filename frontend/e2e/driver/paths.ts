import { join } from "node:path";

export const frontend = join(import.meta.dirname, "../..");
export const artifacts = join(frontend, "e2e/artifacts");
export const pinnedEngine = join(frontend, `node_modules/@anthropic-ai/claude-agent-sdk-linux-${process.arch}/claude`);

export const referenceServer = join(frontend, "node_modules/@modelcontextprotocol/server-everything/dist/index.js");

/** A file that `go run ./build test stories` has built. */
export const built = (name: string) => join(frontend, "../build/bin", name);
