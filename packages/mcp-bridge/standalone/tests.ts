/** What `npm test` runs in an exported server's folder. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { loadChecks, type Check } from "@rotifer/engine/standalone";
import assert from "node:assert/strict";
import { join } from "node:path";
import { SERVER_FOLDER } from "./folder.ts";

async function listedTools(): Promise<string[]> {
  const client = new Client({ name: "offline-tests", version: "1.0.0" });
  const args = [join(SERVER_FOLDER, "server.js"), "--stdio"];
  try {
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args }),
    );
    const { tools } = await client.listTools();
    return tools.map(({ name }) => name);
  } finally {
    await client.close();
  }
}

export async function offlineTests(): Promise<Check[]> {
  const { offlineChecks } = await loadChecks();
  const { checks, toolNames } = offlineChecks(SERVER_FOLDER);
  return [
    {
      name: "the server starts, and lists its tools to an MCP client",
      run: async () => assert.deepEqual(await listedTools(), toolNames),
    },
    ...checks,
  ];
}
