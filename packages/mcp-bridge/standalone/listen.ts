/** Streamable HTTP for an exported server: closed, until its variables open it. */
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { fail, isSameSecret } from "@rotifer/engine/standalone";
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { bearerOf, isExpected, refuse, TOKEN } from "../http-guards.ts";
import { Sessions } from "../http-sessions.ts";

const RpcCode = { unauthorized: -32001, forbidden: -32003 };
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function numberIn(
  env: NodeJS.ProcessEnv,
  name: string,
  {
    usual,
    least = 1,
    most = LONGEST_TIMER_MS,
  }: { usual: number; least?: number; most?: number },
): number {
  const text = env[name]?.trim() || String(usual);
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= least && value <= most) return value;
  return fail(
    "bad-argument",
    `${name} must be a whole number from ${least} to ${most}, not ${JSON.stringify(text)}`,
    {
      hint: `correct it, or leave it empty for ${usual}`,
    },
  );
}

function listIn(text = ""): string[] | undefined {
  const entries = text
    .split(",")
    .map((entry) => entry.trim().toLowerCase().replace(/\/$/, ""))
    .filter(Boolean);
  return entries.length > 0 ? entries : undefined;
}

/** Gives the address at which it serves. */
export async function listen(
  createServer: () => Server,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const token = env.MCP_AUTH_TOKEN?.trim() ?? "";
  if (!TOKEN.test(token)) {
    fail(
      "bad-argument",
      "MCP_AUTH_TOKEN must be set, to at least 16 letters and digits",
      {
        hint: `put it in .env; this makes one: node -p "crypto.randomUUID()"`,
      },
    );
  }
  const port = numberIn(env, "MCP_PORT", {
    usual: 3100,
    least: 0,
    most: 65_535,
  });
  const host = env.MCP_BIND_HOST?.trim() || "127.0.0.1";
  const hosts = listIn(env.MCP_ALLOWED_HOSTS);
  const origins = listIn(env.MCP_ALLOWED_ORIGINS);
  const sessions = new Sessions({
    createServer,
    most: numberIn(env, "MCP_MAX_SESSIONS", { usual: 1000 }),
    whenFull: "refuse",
    idleMs: numberIn(env, "MCP_SESSION_TTL_MS", { usual: 30 * 60_000 }),
  });

  const server = createHttpServer((request, response) => {
    const path = URL.parse(request.url ?? "", "http://localhost")?.pathname;
    // A container's probe knows neither the server's name nor its token.
    if (
      request.method === "GET" &&
      (path === "/health" || path === "/healthz")
    ) {
      response.writeHead(200, { "content-type": "application/json" });
      return void response.end(JSON.stringify({ status: "ok" }));
    }
    if (!isExpected(request, hosts, origins))
      return refuse(
        response,
        403,
        "This Host or Origin is not in MCP_ALLOWED_HOSTS or MCP_ALLOWED_ORIGINS.",
        RpcCode.forbidden,
      );
    if (!isSameSecret(bearerOf(request) ?? "", token))
      return refuse(
        response,
        401,
        "Send MCP_AUTH_TOKEN as Authorization: Bearer <token>.",
        RpcCode.unauthorized,
      );
    if (path !== "/mcp" && path !== "/")
      return refuse(response, 404, "The server is at /mcp.");
    sessions.handle(request, response).catch(() => response.destroy());
  });
  await once(server.listen(port, host), "listening").catch((error: Error) =>
    fail("bad-argument", `it cannot listen: ${error.message}`, {
      hint: "check MCP_PORT and MCP_BIND_HOST",
    }),
  );
  // A server that listens on a port has an address with one.
  const { address, family, port: bound } = server.address() as AddressInfo;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${bound}/mcp`;
}
