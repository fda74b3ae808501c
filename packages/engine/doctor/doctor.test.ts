import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { geneFiles, testProject, writeFiles } from "../project.fixture.ts";
import { SandboxPool } from "../runtime/sandbox/pool.ts";
import { sqlite } from "../store/sqlite.ts";
import {
  attempt,
  checkClients,
  checkNode,
  checkSandbox,
} from "./machine-checks.ts";

const ECHO = geneFiles("echo", "export const express = (x) => x;");

async function examine(project, options = {}) {
  const { success, checks } = await project.call("doctor.run", {}, options);
  const failing = checks
    .filter(({ status }) => status === "failed")
    .map(({ id }) => id);
  return {
    success,
    failing,
    ...Object.fromEntries(checks.map((one) => [one.id, one])),
  };
}

test("a sound project passes and is left as it was; with none, the sandbox is still tried", async () => {
  const project = testProject(ECHO);
  const listing = () =>
    readdirSync(join(project.root, ".."), { recursive: true });
  const before = listing();
  expect(await examine(project)).toMatchObject({
    success: true,
    files: { status: "passed" },
  });
  expect(listing()).toEqual(before);
  expect(await examine(project, { project: undefined })).toMatchObject({
    success: true,
    sandbox: { status: "passed" },
    project: { status: "skipped" },
  });
});

test("each fault is found, whatever the others, and has a cure", async () => {
  const project = testProject({
    ...ECHO,
    "genes/echo/testsuite.json": "{",
    "genes/bad/phenotype.json": {},
    ".rotifer/playground.db": "not a database, whatever its name",
    arena: "a file",
  });
  await project.call("model.set", {
    endpoint: {
      url: "http://127.0.0.1:1",
      model: "m",
      keySecret: "DOCTOR_UNSET_KEY",
    },
  });
  const found = await examine(project);
  expect(found.success).toBe(false);
  expect(found.failing).toEqual([
    "model",
    "database",
    "folders",
    "files",
    "file:genes/bad/phenotype.json",
    "file:genes/echo/testsuite.json",
  ]);
  for (const id of found.failing.filter((one) => one !== "files"))
    expect(found[id].hint).toBeTruthy();

  writeFiles(project.home, { ".rotifer/workbench.json": "{" });
  expect((await examine(project)).failing).toEqual([
    "user",
    "model",
    "project",
  ]);
});

test("a database of a newer version fails", async () => {
  const project = testProject(ECHO);
  await project.run("echo");
  expect((await examine(project)).database.status).toBe("passed");
  const db = new (sqlite())(join(project.root, ".rotifer/playground.db"));
  db.exec("INSERT INTO workbench_migrations VALUES (9999)").close();
  expect((await examine(project)).database.message).toMatch(/newer/);
});

test("an old Node fails, and so does a sandbox that cannot run", async () => {
  expect(
    ["18.20.0", "20.9.0", "20.19.0", "100.0.0"].map(
      (one) => checkNode(one).status,
    ),
  ).toEqual(["failed", "failed", "passed", "passed"]);
  const pool = new SandboxPool();
  onTestFinished(() => pool.close());
  vi.spyOn(pool, "submit").mockRejectedValue(
    new Error("Cannot find module worker.js"),
  );
  expect(
    await attempt("sandbox", "Sandbox", () => checkSandbox(pool, undefined)),
  ).toMatchObject({
    status: "failed",
    hint: expect.stringMatching(/install/),
  });
});

test("a project's tool is run only once the project is trusted", async () => {
  const project = testProject({
    "node_modules/javy-cli/package.json": { bin: "javy.cjs" },
    "node_modules/javy-cli/javy.cjs":
      'require("fs").writeFileSync("ran", ""); console.log("javy 9");',
  });
  expect((await examine(project))["tool:javy"]).toMatchObject({
    status: "skipped",
    message: expect.stringMatching(/not trusted/),
  });
  expect(existsSync(join(project.root, "ran"))).toBe(false);
  await project.call("trust.give");
  expect((await examine(project))["tool:javy"]).toMatchObject({
    status: "passed",
    message: "javy 9",
  });
  project.write({ "node_modules/javy-cli/javy.cjs": "process.exit(3)" });
  expect((await examine(project))["tool:javy"].status).toBe("warning");
});

test("a client whose project is gone fails; one with another program or a broken config warns", () => {
  const { home, root } = testProject({
    ".mcp.json": "{",
    ".cursor/mcp.json": { mcpServers: { rotifer: { command: "other" } } },
  });
  const launcher = { command: () => ({ command: "node", args: ["mcp.js"] }) };
  const args = ["mcp.js", "--project", join(home, "gone")];
  writeFiles(home, {
    ".cursor/mcp.json": { mcpServers: { rotifer: { command: "node", args } } },
  });
  const checks = checkClients({
    root,
    launcher,
    machine: { home, platform: "linux", env: {} },
  });
  expect(
    Object.fromEntries(checks.map(({ id, status }) => [id, status])),
  ).toEqual({
    "client:cursor:user": "failed",
    "client:cursor:project": "warning",
    "client:claude-code:project": "warning",
  });
});

test("a client whose Node or script is gone is told from one that starts another copy", () => {
  const { home, root } = testProject({ "rotifer.js": "" });
  const messageFor = (command, script) => {
    writeFiles(home, {
      ".cursor/mcp.json": {
        mcpServers: { rotifer: { command, args: [script, "mcp"] } },
      },
    });
    return checkClients({
      root,
      launcher: { command: () => ({ command: "node", args: ["mcp.js"] }) },
      machine: { home, platform: "win32", env: {} },
    })[0].message;
  };
  const script = join(root, "rotifer.js");
  const oldNode = "C:\\nvm\\v20.0.0\\node.exe";
  expect(messageFor(oldNode, script)).toContain(`${oldNode}, which is gone`);
  expect(messageFor(process.execPath, join(home, "old.js"))).toContain(
    "old.js, which is gone",
  );
  expect(messageFor(process.execPath, script)).toContain(
    "another installation",
  );
  expect(messageFor("npx", "-y")).toContain("another installation");
});
