/** Streamable HTTP, for this machine only. */
import { fail, isSameSecret } from "@rotifer/engine";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { bearerOf, isExpected, refuse, TOKEN } from "./http-guards.ts";
import { Sessions } from "./http-sessions.ts";
import { createServer } from "./server.ts";
import type { Toolbox } from "./toolbox.ts";

const MOST_SESSIONS = 32;

/** Many clients go without a word. One that holds no request open for this long has. */
const IDLE_MS = 30 * 60_000;

export interface HttpOptions {
  /** 0 takes any free one. */
  port?: number;
  /** Without one, a random one. */
  token?: string;
}

export interface HttpServer {
  /** With the token in it, for clients that cannot send a header. */
  url: string;
  token: string;
  close(): Promise<void>;
}

export async function serveHttp(
  toolbox: Toolbox,
  { port = 0, token = randomBytes(24).toString("base64url") }: HttpOptions = {},
): Promise<HttpServer> {
  if (!TOKEN.test(token)) {
    fail("bad-argument", "the token must be at least 16 letters and digits", {
      hint: "choose a longer one, or give none to get a random one",
    });
  }
  const sessions = new Sessions({
    createServer: () => createServer(toolbox, "http"),
    most: MOST_SESSIONS,
    whenFull: "end the idlest",
    idleMs: IDLE_MS,
  });
  const server = createHttpServer((request, response) => {
    if (!isExpected(request))
      return refuse(
        response,
        403,
        "Only this machine's own programs may connect.",
      );
    const url = URL.parse(request.url ?? "", "http://localhost");
    if (url?.pathname === "/health") {
      response.writeHead(200, { "content-type": "application/json" });
      return void response.end(
        JSON.stringify({ status: "ok", transport: "streamable-http" }),
      );
    }
    if (url?.pathname !== "/mcp" && url?.pathname !== "/")
      return refuse(response, 404, "The server is at /mcp.");
    const given = bearerOf(request) ?? url.searchParams.get("token");
    if (!isSameSecret(given ?? "", token))
      return refuse(
        response,
        401,
        "Send the token that the server printed, as Authorization: Bearer <token>.",
      );
    sessions.handle(request, response).catch(() => response.destroy());
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch(
    (error: Error) =>
      fail("bad-argument", `port ${port} cannot be used: ${error.message}`, {
        hint: "choose another, or 0 for any free one",
      }),
  );
  // A server that listens on a port has an address with one.
  const address = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${address.port}/mcp?token=${encodeURIComponent(token)}`,
    token,
    async close() {
      await sessions.close();
      server.close().closeAllConnections();
    },
  };
}
