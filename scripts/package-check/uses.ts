/** What a user does with the installed package, in order. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { createORPCClient } from "@orpc/client";
import { RPCLink } from "@orpc/client/websocket";
import type { Client as WindowClient } from "@rotifer/engine/rpc";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { WebSocket } from "ws";
import { COMMAND_DEADLINE_MS, type Installation } from "./installation.ts";

const GENE = "slug-unicode";
const INPUT = { title: "Crème brûlée" };
const SLUG = /"slug": ?"creme-brulee"/;

async function init(user: Installation): Promise<void> {
  await user.output("rotifer", ["init", user.project, "--sample"], user.folder);
}

async function arena(user: Installation): Promise<void> {
  const ranked = await user.output("rotifer", ["arena", "run", "--json"]);
  assert.match(ranked, new RegExp(`"champion": ?"${GENE}"`));
}

/** The one use that needs TypeScript, which is installed and not bundled. */
async function wrap(user: Installation): Promise<void> {
  writeFileSync(
    join(user.project, "twice.ts"),
    "export function twice({ n }: { n: number }) { return { n: 2 * n }; }",
  );
  await user.output("rotifer", ["wrap", "twice", "--from", "twice.ts#twice"]);
  const run = ["run", "twice", "--input", '{"n":21}', "--json"];
  assert.match(await user.output("rotifer", run), /"n": ?42/);
}

async function mcp(
  { project, env }: Installation,
  command: string,
  args: string[],
): Promise<void> {
  const client = new Client({ name: "package-check", version: "1" });
  try {
    await client.connect(
      new StdioClientTransport({ command, args, cwd: project, env }),
    );
    const { tools } = await client.listTools();
    assert.ok(tools.some(({ name }) => name === "run_gene"));
    const { structuredContent } = await client.callTool({
      name: "run_gene",
      arguments: { gene_name: GENE, input: INPUT },
    });
    assert.match(JSON.stringify(structuredContent), SLUG);
  } finally {
    await client.close();
  }
}

async function checkPages(user: Installation, address: URL): Promise<void> {
  const get = async (path: string): Promise<Buffer> => {
    const response = await fetch(new URL(path, address));
    assert.equal(response.status, 200, path);
    return Buffer.from(await response.arrayBuffer());
  };
  const links = [
    ...String(await get("/")).matchAll(/(?:src|href)="(.*?)"/g),
  ].map(([, path = ""]) => path);
  assert.ok(links.some((path) => path.endsWith(".js")));
  const renderer = join(user.packageFolder, "dist/renderer");
  const assets = readdirSync(join(renderer, "assets")).map(
    (name) => `assets/${name}`,
  );
  for (const path of [...links, ...assets])
    assert.ok((await get(path)).equals(readFileSync(join(renderer, path))));
}

async function checkOperation(project: string, address: URL): Promise<void> {
  const { host, hash, origin } = address;
  const socket = new WebSocket(`ws://${host}/rpc?${hash.slice(1)}`, { origin });
  try {
    await once(socket, "open");
    // It has the methods of a browser's socket, with other types for their events.
    const websocket = socket as unknown as globalThis.WebSocket;
    const client = createORPCClient<WindowClient>(new RPCLink({ websocket }));
    const input = { gene: GENE, input: INPUT };
    let last;
    for await (last of await client["gene.run"]({ project, input }));
    assert.match(JSON.stringify(last), SLUG);
  } finally {
    socket.terminate();
  }
}

async function ui(user: Installation): Promise<void> {
  const server = spawn("rotifer", ["ui", "--no-open"], {
    cwd: user.project,
    env: user.env,
    stdio: ["ignore", "pipe", "inherit"],
    timeout: COMMAND_DEADLINE_MS,
  });
  const ended = once(server, "close");
  try {
    for await (const line of createInterface(server.stdout)) {
      await checkPages(user, new URL(line));
      return await checkOperation(user.project, new URL(line));
    }
    assert.fail("`rotifer ui` printed no address");
  } finally {
    server.kill();
    await ended;
  }
}

async function library(user: Installation): Promise<void> {
  const program = `
    import { openProject } from "rotifer-workbench";
    const project = await openProject(${JSON.stringify(user.project)});
    const run = await project.call("gene.run", ${JSON.stringify({ gene: GENE, input: INPUT })});
    console.log(JSON.stringify(run.output));
    await project.close();`;
  // Beside the prefix's node_modules, where the name resolves.
  const file = join(user.packageFolder, "../../use.mjs");
  writeFileSync(file, program);
  assert.match(await user.output(user.node, [file]), SLUG);
}

export const USES: Record<string, (user: Installation) => Promise<unknown>> = {
  "rotifer init": init,
  "rotifer arena run": arena,
  "rotifer wrap": wrap,
  "rotifer doctor": (user) => user.output("rotifer", ["doctor"]),
  "rotifer mcp": (user) => mcp(user, "rotifer", ["mcp"]),
  "rotifer-mcp": (user) => mcp(user, "rotifer-mcp", []),
  "rotifer ui": ui,
  "the library": library,
};

export async function checkOtherNode(
  user: Installation,
  node: string,
): Promise<void> {
  const script = join(user.packageFolder, "dist/cli/rotifer.js");
  await assert.rejects(user.output(node, [script, "arena", "run"]), {
    code: 1,
    stderr: /another version of Node[^]*`npm run install`/,
  });
}
