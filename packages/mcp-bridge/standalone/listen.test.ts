import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { gene, GENES, graphOf } from "../../engine/agents/agent.fixture.ts";
import { eventually, testProject } from "../server.fixture.ts";
import { exportFrom, runNode } from "./exported.fixture.ts";

const MCP_AUTH_TOKEN = "a-token-for-the-tests";
const authorization = `Bearer ${MCP_AUTH_TOKEN}`;
const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  },
};

async function start(out, env = {}) {
  const child = spawn(process.execPath, ["server.js"], {
    cwd: out,
    env: { MCP_AUTH_TOKEN, MCP_PORT: "0", ...env },
  });
  onTestFinished(() => void child.kill());
  const [url] = await once(createInterface(child.stdout), "line");
  const statusOf = async (headers) => {
    const usual = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
    const sent = request(url, {
      method: "POST",
      headers: { ...usual, ...headers },
    }).end(JSON.stringify(INITIALIZE));
    const [response] = await once(sent, "response");
    return response.resume().statusCode;
  };
  return { url, statusOf };
}

test("over HTTP it is closed until its variables open it", async () => {
  const nodes = { ask: { kind: "ask-user", message: "Go?" }, go: gene("inc") };
  const project = testProject({
    ...GENES,
    "agents/ask.json": graphOf(nodes, "input>ask>go"),
  });
  const { out } = await exportFrom(project, ["agent:ask"], {
    transport: "http",
  });
  for (const [env, name] of [
    [{ MCP_PORT: "0" }, "MCP_AUTH_TOKEN"],
    [{ MCP_AUTH_TOKEN, MCP_PORT: "31oo" }, "MCP_PORT"],
  ]) {
    expect(await runNode(out, ["server.js"], env)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`error: ${name} must`),
    });
  }

  const { url, statusOf } = await start(out);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  expect(await (await fetch(new URL("/healthz", url))).json()).toEqual({
    status: "ok",
  });
  expect(await statusOf({})).toBe(401);
  expect(await statusOf({ authorization: `${authorization}x` })).toBe(401);
  expect(await statusOf({ authorization, host: "tools.example.com" })).toBe(
    403,
  );
  expect(
    await statusOf({ authorization, origin: "https://app.example.com" }),
  ).toBe(403);
  expect(await statusOf({ authorization, "mcp-session-id": "gone" })).toBe(404);
  const client = new Client(
    { name: "test", version: "1" },
    { capabilities: { elicitation: {} } },
  );
  client.setRequestHandler(ElicitRequestSchema, () => ({
    action: "accept",
    content: { allow: true },
  }));
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers: { authorization } },
    }),
  );
  onTestFinished(() => client.close());
  expect(
    (await client.callTool({ name: "ask", arguments: { n: 1 } }))
      .structuredContent,
  ).toEqual({ n: 2 });

  const opened = await start(out, {
    MCP_ALLOWED_HOSTS: "other.example.com, Tools.example.com",
    MCP_ALLOWED_ORIGINS: "https://app.example.com/",
    MCP_MAX_SESSIONS: "1",
  });
  const headers = {
    authorization,
    host: "tools.example.com",
    origin: "https://app.example.com",
  };
  expect(await opened.statusOf({ authorization })).toBe(403);
  expect(await opened.statusOf(headers)).toBe(200);
  expect(await opened.statusOf(headers)).toBe(503);

  const brief = await start(out, {
    MCP_MAX_SESSIONS: "1",
    MCP_SESSION_TTL_MS: "1",
  });
  expect(await brief.statusOf({ authorization })).toBe(200);
  await eventually(() => brief.statusOf({ authorization })).toBe(200);
});
