import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { testProject } from "../project.fixture.ts";
import { currentUser } from "../project/user.ts";
import { requireTool } from "./find-tool.ts";
import { runTool } from "./run-tool.ts";

afterEach(() => vi.unstubAllEnvs());

/** A project whose jco is this script. */
function withScript(script) {
  const project = testProject({
    "node_modules/@bytecodealliance/jco/package.json": { bin: { jco: "x.js" } },
    "node_modules/@bytecodealliance/jco/x.js": script,
  });
  const run = async (args = [], { signal = undefined, ...options } = {}) => {
    const place = {
      project: { root: project.root },
      user: currentUser(project.home),
      signal,
    };
    return runTool(place, requireTool(place, "jco"), args, options);
  };
  return { ...project, run };
}

describe("trust", () => {
  it("lets a tool run only from when it is given until it is revoked", async () => {
    const { root, call, run } = withScript(
      `require("fs").writeFileSync("ran", "")`,
    );
    const refused = { failure: { reason: "project-not-trusted" } };
    const { tools } = await call("trust.status");
    expect(tools.find(({ name }) => name === "jco").path).toContain("x.js");
    await expect(run()).rejects.toMatchObject(refused);
    expect(existsSync(join(root, "ran"))).toBe(false);

    await call("trust.give");
    await run();
    expect(existsSync(join(root, "ran"))).toBe(true);
    await call("trust.revoke");
    await expect(run()).rejects.toMatchObject(refused);
  });

  it("covers neither a copy of the project nor a project inside it", async () => {
    const { root, home, call } = testProject({ "inner/rotifer.json": {} });
    await call("trust.give");
    expect(readdirSync(join(home, ".rotifer/trusted"))).toHaveLength(1);
    cpSync(root, `${root}-copy`, { recursive: true });
    for (const project of [`${root}-copy`, join(root, "inner")])
      expect((await call("trust.status", {}, { project })).trusted).toBe(false);
  });
});

describe("an external tool", () => {
  it("gets its arguments as they are, and none of the user's secrets", async () => {
    vi.stubEnv("WEATHER_KEY", "hush");
    const { call, run } = withScript(
      `console.log(JSON.stringify([process.argv[2], process.env.WEATHER_KEY]))`,
    );
    await call("trust.give");
    const { stdout } = await run(["$(a) b; c"]);
    expect(JSON.parse(stdout)).toEqual(["$(a) b; c", null]);
  });

  it("is ended by its deadline, and by cancelling", async () => {
    const { call, run } = withScript("setInterval(() => {}, 1000)");
    await call("trust.give");
    await expect(run([], { deadlineMs: 100 })).rejects.toThrow(
      "jco did not end within 0.1 s",
    );
    const controller = new AbortController();
    const running = run([], { signal: controller.signal });
    controller.abort();
    await expect(running).rejects.toMatchObject({
      failure: { reason: "cancelled" },
    });
  });
});
