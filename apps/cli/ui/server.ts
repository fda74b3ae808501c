/** Serves the window, and the catalogue behind it, to a browser on this machine. */
import { os } from "@orpc/server";
import { RPCHandler } from "@orpc/server/ws";
import { codeOf, fail, type Workbench } from "@rotifer/engine";
import { createRouter } from "@rotifer/engine/rpc";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import {
  createServer,
  STATUS_CODES,
  type RequestListener,
  type Server,
} from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { WebSocketServer } from "ws";
import { hardeningHeaders, hasLoopbackHost, refusalOf } from "./guards.ts";

const LOOPBACK = "127.0.0.1";

/** Room for the largest file that the engine reads, escaped as JSON. */
const MOST_MESSAGE_BYTES = 256 * 1024 * 1024;

export interface UiOptions {
  workbench: Workbench;
  /** 0 or none takes any free port. */
  port?: number;
  /** The folder to open. Without it, the window opens the latest project. */
  project?: string;
  /** The built window. By default, the one beside the built command. */
  rendererDir?: string;
}

export interface UiServer {
  /** Holds the token. Whoever has it can do all that the user can. */
  url: string;
  close(): Promise<void>;
}

/** What the window is told, under the key `launch`, of how it was started. */
export interface Launch {
  project: string | undefined;
}

function servePages(rendererDir: string): RequestListener {
  if (!existsSync(join(rendererDir, "index.html"))) {
    fail("not-found", `the window is not built in ${rendererDir}`, {
      hint: "run `npm run build`",
    });
  }
  const serveFile = sirv(rendererDir, {
    // Looks each file up when it is asked for, since a rebuild replaces them.
    dev: true,
    // Only the page has a name that stays when its contents change.
    setHeaders: (response, path) =>
      response.setHeader(
        "Cache-Control",
        path.startsWith("/assets/")
          ? "max-age=31536000, immutable"
          : "no-store",
      ),
  });
  return (request, response) => {
    if (!hasLoopbackHost(request)) {
      response.writeHead(403, { "Content-Type": "text/plain" });
      response.end("Open this page as 127.0.0.1 or localhost.\n");
      return;
    }
    const headers = hardeningHeaders(request.headers.host ?? "");
    for (const [name, value] of Object.entries(headers))
      response.setHeader(name, value);
    if (request.method === "GET" || request.method === "HEAD")
      serveFile(request, response);
    else response.writeHead(405, { Allow: "GET, HEAD" }).end();
  };
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const code = codeOf(error);
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    const problem =
      code === "EADDRINUSE" ? "is already in use" : "is not open to this user";
    fail("bad-argument", `port ${port} ${problem}`, {
      hint: "choose another with --port, or leave --port out to take any free one",
    });
  }
  // Only a server on a pipe has a string for an address.
  return (server.address() as AddressInfo).port;
}

export async function serveUi({
  workbench,
  port = 0,
  project,
  rendererDir = fileURLToPath(new URL("../renderer", import.meta.url)),
}: UiOptions): Promise<UiServer> {
  const token = randomBytes(32).toString("base64url");
  const handler = new RPCHandler({
    ...createRouter(workbench),
    launch: os.handler((): Launch => ({ project })),
  });
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MOST_MESSAGE_BYTES,
  });
  const server = createServer(servePages(rendererDir));
  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    const status = refusalOf(request, token);
    if (status) {
      socket.end(
        `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`,
        () => socket.destroy(),
      );
      return;
    }
    sockets.handleUpgrade(request, socket, head, (client) => {
      client.on("error", () => client.terminate());
      void handler.upgrade(client);
    });
  });

  return {
    // A browser sends no fragment to any server, so it is in no log.
    url: `http://${LOOPBACK}:${await listen(server, port)}/#token=${token}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const client of sockets.clients) client.terminate();
      server.closeAllConnections();
      await closed;
    },
  };
}
