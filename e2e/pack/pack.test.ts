/** `npm run check:dist`: the packed app, outside the checkout, on a machine with nothing on its PATH. */
import { listPackage } from "@electron/asar";
import { FuseV1Options, getCurrentFuseWire } from "@electron/fuses";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import {
  temporaryFolder,
  writeFiles,
} from "../../packages/engine/project.fixture.ts";
import { pack, replaceWithNode } from "./stand-in.ts";

const NODE_24 = process.env.ROTIFER_TEST_NODE24;
if (!NODE_24)
  throw new Error("Set ROTIFER_TEST_NODE24 to the path of a Node 24.");

const folder = realpathSync(mkdtempSync(join(tmpdir(), "rotifer-pack-")));
const app = join(folder, "Ann's apps & Rotifer Workbench");
const resources = join(app, "resources");
const unpacked = join(resources, "app.asar.unpacked");
let fuses;

beforeAll(async () => {
  const { status, output } = pack(folder);
  expect(status, output).toBe(0);
  renameSync(join(folder, "linux-unpacked"), app);
  const binary = join(app, "rotifer-workbench");
  fuses = await getCurrentFuseWire(binary);
  replaceWithNode(binary, NODE_24);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** Only TypeScript's libraries, which are among the assets, say what `Partial` and `Array` are. */
const TYPED = `export function tally(input: Partial<{ words: Array<string> }>): { count: number } {
  return { count: input.words?.length ?? 0 };
}`;
const INPUT = { words: ["a", "b"] };

function newUser() {
  const home = temporaryFolder();
  const project = join(home, "my genes");
  const env = { HOME: home, PATH: "" };
  const run = (...args) =>
    spawnSync(join(resources, "bin/rotifer"), args, {
      cwd: existsSync(project) ? project : home,
      env,
      encoding: "utf8",
    });
  const rotifer = (...args) => {
    const { status, stdout, stderr } = run(...args, "--json");
    expect(status, stdout + stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const welcome = run("init", project, "--sample").stdout;
  writeFiles(project, { "tally.ts": TYPED });
  const inputSchema = () =>
    JSON.parse(readFileSync(join(project, "genes/tally/phenotype.json")))
      .inputSchema;
  async function ide(entry) {
    const client = new Client({ name: "ide", version: "1" });
    await client.connect(new StdioClientTransport({ ...entry, cwd: "/", env }));
    onTestFinished(() => client.close());
    return async (name, args) => {
      const result = await client.callTool(
        { name, arguments: args },
        undefined,
        { timeout: 170_000 },
      );
      expect(result.isError, result.content[0].text).toBeFalsy();
      return result.structuredContent;
    };
  }
  return { home, project, env, welcome, run, rotifer, inputSchema, ide };
}

const WORDS = {
  properties: { words: { type: "array", items: { type: "string" } } },
};
const CHAMPION = expect.objectContaining({
  geneName: "slug-unicode",
  rank: 1,
  passed: 16,
});

test("every fuse is set", () => {
  const names = Object.keys(FuseV1Options).filter((key) => isNaN(key));
  const digits = names.map((name) => [
    name,
    String.fromCharCode(fuses[FuseV1Options[name]]),
  ]);
  expect(Object.fromEntries(digits)).toEqual({
    RunAsNode: "1",
    EnableCookieEncryption: "0",
    EnableNodeOptionsEnvironmentVariable: "1",
    EnableNodeCliInspectArguments: "0",
    EnableEmbeddedAsarIntegrityValidation: "1",
    OnlyLoadAppFromAsar: "1",
    LoadBrowserProcessSpecificV8Snapshot: "0",
    GrantFileProtocolExtraPrivileges: "0",
  });
});

test("the pack has what the app needs as real files, and little else", () => {
  const list = (path) => readdirSync(join(unpacked, path)).sort();
  expect(list("../bin")).toEqual(["rotifer", "rotifer-mcp"]);
  expect(list("node_modules")).toEqual([
    "@esbuild",
    "better-sqlite3",
    "esbuild",
    "typescript",
  ]);
  expect(list("out")).toEqual([
    "THIRD-PARTY-NOTICES.txt",
    "assets",
    "main",
    "preload",
    "renderer",
  ]);
  const archived = listPackage(join(resources, "app.asar"));
  const { main } = JSON.parse(readFileSync(join(unpacked, "package.json")));
  expect(archived).toContain(`/${main}`);
  expect(archived.filter((path) => !existsSync(join(unpacked, path)))).toEqual(
    [],
  );

  const files = readdirSync(unpacked, { recursive: true }).filter((path) =>
    statSync(join(unpacked, path)).isFile(),
  );
  // electron-builder drops some names by itself, such as every .d.ts.
  const built = join(import.meta.dirname, "../../apps/desktop/out");
  expect(
    readdirSync(built, { recursive: true }).filter(
      (path) => !existsSync(join(unpacked, "out", path)),
    ),
  ).toEqual([]);
  const isSource = (path) =>
    /\.(tsx?|map|[ch](pp)?|gypi?)$/.test(path) &&
    !path.startsWith("out/assets/");
  expect(files.filter(isSource)).toEqual([]);
  const target = `linux-${process.arch}`;
  expect(
    files.filter((path) => /\.(node|exe)$|\/bin\//.test(path)).sort(),
  ).toEqual([
    `node_modules/@esbuild/${target}/bin/esbuild`,
    `node_modules/better-sqlite3/prebuilds/${target}.node`,
  ]);
});

test("a pack for another processor is refused", () => {
  const other = process.arch === "x64" ? "arm64" : "x64";
  const { status, output } = pack(temporaryFolder(), `--${other}`);
  expect(output).toContain(`should hold only linux-${other}`);
  expect(status).not.toBe(0);
});

test("the MCP launcher wraps, compiles, runs and ranks", async () => {
  const { project, inputSchema, ide } = newUser();
  const call = await ide({
    command: join(resources, "bin/rotifer-mcp"),
    args: ["--project", project],
  });
  await call("wrap_gene", {
    gene_name: "tally",
    from: "tally.ts#tally",
    domain: "text.count",
  });
  expect(inputSchema()).toMatchObject(WORDS);
  await call("compile_gene", { gene_name: "tally" });
  expect(existsSync(join(project, "genes/tally/gene.ir.wasm"))).toBe(true);
  expect(
    await call("run_gene", { gene_name: "tally", input: INPUT }),
  ).toMatchObject({ output: { count: 2 } });
  writeFiles(project, {
    "genes/slug-ascii/index.ts":
      "export const express = () => ({ slug: '?' });",
  });
  await call("arena_submit", { gene_name: "slug-ascii" });
  const { rankings } = await call("get_arena_rankings", {
    domain: "text.slug",
  });
  expect(rankings).toEqual([
    CHAMPION,
    expect.anything(),
    expect.objectContaining({ geneName: "slug-ascii", passed: 0 }),
  ]);
});

test("the command wraps, compiles, runs and ranks, and its advice can be followed", () => {
  const { env, welcome, run, rotifer, inputSchema } = newUser();
  rotifer(
    "wrap",
    "tally",
    "--from",
    "tally.ts#tally",
    "--domain",
    "text.count",
  );
  expect(inputSchema()).toMatchObject(WORDS);
  rotifer("compile", "tally");
  expect(
    rotifer("run", "tally", "--input", JSON.stringify(INPUT)),
  ).toMatchObject({ output: { count: 2 } });
  expect(rotifer("arena", "run").rankings).toContainEqual(CHAMPION);

  const [naming] = welcome.match(/rotifer\(\) .*/);
  expect(
    spawnSync("/bin/sh", ["-c", `${naming}; rotifer --version`], { env })
      .status,
  ).toBe(0);
  const [, page] = run("run", "missing").stderr.match(/docs: (.*) \(section/);
  expect(existsSync(page), page).toBe(true);
});

test("the command serves the window", async () => {
  const { project, env } = newUser();
  const server = spawn(join(resources, "bin/rotifer"), ["ui", "--no-open"], {
    cwd: project,
    env,
  });
  const exited = once(server, "exit");
  onTestFinished(async () => void (server.kill(), await exited));
  const [url] = await once(createInterface(server.stdout), "line");
  expect(await (await fetch(url)).text()).toContain("<title>Rotifer Workbench");
});

test("an IDE stays connected when the app moves", async () => {
  const { home, env, rotifer, ide } = newUser();
  rotifer("connect", "cursor", "--yes");
  const entry = JSON.parse(readFileSync(join(home, ".cursor/mcp.json")))
    .mcpServers.rotifer;
  const moved = join(folder, "version 2");
  renameSync(app, moved);
  onTestFinished(() => renameSync(moved, app));
  // The window does this as it starts.
  spawnSync(join(moved, "resources/bin/rotifer"), ["connect", "--print"], {
    cwd: home,
    env,
  });
  const call = await ide(entry);
  expect(
    await call("run_gene", {
      gene_name: "slug-ascii",
      input: { title: "A b" },
    }),
  ).toMatchObject({ output: { slug: "a-b" } });
});
