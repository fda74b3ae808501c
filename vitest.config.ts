import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const TESTS = "**/*.test.{ts,tsx}";

export default defineConfig({
  test: {
    // One more than there are cores, since tests spend some of their time waiting.
    maxWorkers: availableParallelism() + 1,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    // These only catch a hang. No test passes or fails on its speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 120_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: "shared",
          include: [`{apps/cli,packages,genes,scripts,bench}/${TESTS}`],
          // Files follow each other in one process, which loads the engine and TypeScript once.
          isolate: false,
          setupFiles: "packages/engine/warm-engine.fixture.ts",
        },
      },
      {
        extends: true,
        // These replace modules and globals, so each file has a process of its own.
        test: { name: "desktop", include: [`apps/desktop/${TESTS}`] },
      },
    ],
  },
});
