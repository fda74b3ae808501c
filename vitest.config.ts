import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,genes,scripts,bench}/**/*.test.{ts,tsx}"],
    // By default one core is left idle, and tests spend much of their time waiting.
    maxWorkers: "100%",
    // These only catch a hang. No test passes or fails on its speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
