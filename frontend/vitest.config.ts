import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const minutes = 60_000;

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  test: {
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["src/**/*.test.{ts,tsx}"], environment: "happy-dom", testTimeout: minutes },
      },
      {
        test: {
          name: "stories",
          include: ["e2e/**/*.story.ts"],
          testTimeout: 10 * minutes,
          hookTimeout: minutes,
          env: { WDIO_LOG_LEVEL: "silent" },
          expect: { poll: { timeout: minutes, interval: 50 } },
        },
      },
    ],
  },
});
