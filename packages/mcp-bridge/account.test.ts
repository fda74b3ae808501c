import { expect, onTestFinished, test, vi } from "vitest";
import { testRegistry } from "../registry/registry.fixture.ts";
import { startProvider } from "../registry/sign-in/provider.fixture.ts";
import { providersIn } from "../registry/sign-in/settings.ts";
import { connect, testProject } from "./server.fixture.ts";

test("an assistant has the user sign in, cannot choose where, and sees no token", async () => {
  // No browser of whoever runs the tests is to open.
  vi.stubEnv("DISPLAY", "");
  vi.stubEnv("WAYLAND_DISPLAY", "");
  vi.stubEnv("SSH_CONNECTION", "test");
  onTestFinished(() => void vi.unstubAllEnvs());
  const provider = await startProvider();
  onTestFinished(provider.close);
  const registry = await testRegistry("sqlite", {
    providers: providersIn({ ...provider.env, ROTIFER_GITLAB_ALLOW: "*" }),
  });
  const project = testProject();
  await project.call("account.use", { address: await registry.listen() });
  const { call, refusal } = await connect(project);
  expect(
    (await refusal("login", { endpoint: provider.url })).error.message,
  ).toBe("endpoint is not a known key");

  const login = () => call("login", { provider: "gitlab" });
  const results = [await call("auth_status"), await login()];
  await fetch(results[1].url);
  results.push(await login(), await call("auth_status"), await call("logout"));
  expect(results).toMatchObject([
    { is_logged_in: false, needs_login: true, expires_in_minutes: null },
    { success: false },
    { success: true, username: "first", provider: "gitlab" },
    { is_logged_in: true, expires_in_minutes: expect.any(Number) },
    { success: true, revoked: true },
  ]);
  expect(JSON.stringify(results)).not.toContain("rot_");
});
