import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.e2e.ts",
  globalSetup: "./e2e/fixtures/find-browser.ts",
  forbidOnly: Boolean(process.env.CI),
  // Each test has a home folder, an engine and a page of its own.
  fullyParallel: true,
  workers: "100%",
  reporter: "list",
  // These only catch a hang. No test passes or fails on its speed.
  timeout: 240_000,
  expect: { timeout: 90_000 },
});
