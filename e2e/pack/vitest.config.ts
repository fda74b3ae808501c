import { defineConfig } from "vitest/config";

export default defineConfig({
  // These only catch a hang.
  test: { testTimeout: 180_000, hookTimeout: 900_000 },
});
