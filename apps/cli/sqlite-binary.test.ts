import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../packages/engine/project.fixture.ts";
import {
  commandLine,
  ECHO,
  geneFiles,
  watchProcess,
} from "./command.fixture.ts";

const ROOT = join(import.meta.dirname, "../..");

/** The command as npm leaves it when it skips install scripts. */
function installWithoutBinary() {
  const folder = temporaryFolder();
  const sqlite = join(folder, "node_modules/better-sqlite3");
  for (const path of [
    "package.json",
    "dist/cli",
    "node_modules/better-sqlite3/package.json",
    "node_modules/better-sqlite3/lib",
  ])
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  for (const path of [
    "dist/assets",
    "node_modules/bindings",
    "node_modules/esbuild",
  ])
    symlinkSync(join(ROOT, path), join(folder, path), "junction");
  const { root, environment } = commandLine(geneFiles("echo", ECHO));
  const rotifer = (...args) =>
    watchProcess(
      process.execPath,
      [join(folder, "dist/cli/rotifer.js"), ...args],
      { cwd: root, env: environment },
    ).ended;
  return { sqlite, rotifer };
}

test("without SQLite's binary, a command says how to get it", async () => {
  const { sqlite, rotifer } = installWithoutBinary();
  const { code, stderr } = await rotifer("run", "echo", "--input", "1");
  expect(code).toBe(1);
  expect(stderr).toContain("npm did not run its install script");
  expect(stderr).toContain("`npm run install`");
  expect(stderr).toContain(sqlite);
  expect(stderr).not.toMatch(/^\s+at |→/m);
});

test("a damaged binary is not blamed on the project", async () => {
  const { sqlite, rotifer } = installWithoutBinary();
  mkdirSync(join(sqlite, "build"));
  writeFileSync(join(sqlite, "build/better_sqlite3.node"), "damaged");
  const { stdout } = await rotifer("arena", "run", "--json");
  expect(JSON.parse(stdout).error).toMatchObject({
    reason: "no-sqlite",
    message: expect.stringContaining("does not load"),
  });
});
