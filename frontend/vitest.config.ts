import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const minute = 60_000;

const inTheWindow = {
  testTimeout: 10 * minute,
  hookTimeout: minute,
  expect: { poll: { timeout: minute, interval: 50 } },
  env: { WDIO_LOG_LEVEL: "silent" },
};

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  test: {
    // Stories mostly wait, so even two cores can run two at a time.
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["src/**/*.test.{ts,tsx}"], environment: "happy-dom", testTimeout: minute },
      },
      { test: { ...inTheWindow, name: "stories", include: ["e2e/**/*.story.ts"] } },
      { test: { ...inTheWindow, name: "screenshots", include: ["e2e/*.shots.ts"] } },
      {
        test: {
          ...inTheWindow,
          name: "bench",
          include: ["bench/*.bench.ts"],
          globalSetup: "bench/kit/table.ts",
          fileParallelism: false,
          testTimeout: 180 * minute,
          hookTimeout: 10 * minute,
        },
      },
    ],
  },
});
