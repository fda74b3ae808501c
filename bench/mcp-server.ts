import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import {
  ListToolsResultSchema,
  type CallToolRequest,
} from "@modelcontextprotocol/sdk/types.js";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "../scripts/programs.js";
import { inScratchProject, type ScratchProject } from "./scratch-project.ts";
import { ms, sideBySide, time, type Figure, type Round } from "./timing.ts";

const CALLS = 200;

/** Long enough for the server to have done what it does between requests. */
const SETTLE_MS = 1500;

const TEXT = {
  type: "object",
  properties: { text: { type: "string" } },
  required: ["text"],
};

export interface Started {
  client: Client;
  pid: number;
  startMs: number;
}

/** The clock stops at the answer. What a client then does with the schemas is its own work. */
export async function start(args: string[], home: string): Promise<Started> {
  const client = new Client({ name: "bench", version: "1.0.0" });
  const env = { HOME: home, USERPROFILE: home };
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    env,
  });
  const startMs = await time(async () => {
    await client.connect(transport);
    const { tools } = await client.request(
      { method: "tools/list" },
      ListToolsResultSchema,
    );
    assert(tools.length > 0);
  });
  return { client, pid: transport.pid ?? NaN, startMs };
}

export function residentMegabytes(pid: number): number {
  const read = (program: string, ...args: string[]): number =>
    Number(execFileSync(program, args, { encoding: "utf8" }));
  return process.platform === "win32"
    ? read("powershell", "-Command", `(Get-Process -Id ${pid}).WorkingSet64`) /
        1e6
    : (read("ps", "-o", "rss=", "-p", String(pid)) * 1024) / 1e6;
}

function calls(
  { client }: Started,
  request: (text: string) => CallToolRequest["params"],
): Round {
  return async () => {
    let last: unknown;
    const total = await time(async () => {
      for (let call = 1; call <= CALLS; call++)
        last = await client.callTool(request(`call ${call}`));
    });
    assert.match(JSON.stringify(last), new RegExp(`call ${CALLS}`));
    return total / CALLS;
  };
}

async function measure(project: ScratchProject): Promise<Figure[]> {
  project.addGene("echo", "export const express = (input: unknown) => input;", {
    inputSchema: TEXT,
    outputSchema: TEXT,
  });
  const home = dirname(project.root);
  const startOurs = (): Promise<Started> =>
    start(
      [join(ROOT, "dist/cli/rotifer.js"), "mcp", "--project", project.root],
      home,
    );
  const startPeer = (): Promise<Started> =>
    start([join(ROOT, "bench/echo-server.js")], home);
  const once =
    (begin: () => Promise<Started>): Round =>
    async () => {
      const { client, startMs } = await begin();
      await client.close();
      return startMs;
    };
  const starts = await sideBySide(
    { ours: once(startOurs), peer: once(startPeer) },
    { warmUps: 2, rounds: 15 },
  );

  const [ours, peer] = [await startOurs(), await startPeer()];
  try {
    await sleep(SETTLE_MS);
    const [memory, peerMemory] = [
      residentMegabytes(ours.pid),
      residentMegabytes(peer.pid),
    ];
    const trips = await sideBySide(
      {
        ours: calls(ours, (text) => ({
          name: "run_gene",
          arguments: { gene_name: "echo", input: { text } },
        })),
        peer: calls(peer, (text) => ({ name: "echo", arguments: { text } })),
      },
      { warmUps: 10, rounds: 21 },
    );
    return [
      {
        name: "MCP server, spawn to tools/list, of a one-tool server's time",
        detail: `${ms(starts.ours)} against ${ms(starts.peer)}`,
        value: starts.ours / starts.peer,
        unit: "×",
        target: { atMost: 0.8 },
      },
      {
        name: "MCP server, memory before the first run",
        detail: `resident; the one-tool server has ${peerMemory.toFixed(0)} MB`,
        value: memory,
        unit: "MB",
        target: { atMost: 100 },
      },
      {
        name: "MCP server, a warm run_gene beyond an echo",
        detail: `${ms(trips.ours)} against ${ms(trips.peer)}`,
        value: trips.ours - trips.peer,
        unit: "ms",
        target: { atMost: 1 },
      },
    ];
  } finally {
    await Promise.all([ours.client.close(), peer.client.close()]);
  }
}

export function mcpServer(): Promise<Figure[]> {
  return inScratchProject(measure);
}
