import { getRequestListener } from "@hono/node-server";
import { once } from "node:events";
import { createServer } from "node:http";
import { isIPv6, type AddressInfo } from "node:net";
import type { Registry } from "../registry.ts";

/** Less than the command gives its work to wind up. */
const GRACE_MS = 2000;

export interface Listener {
  url: string;
  /** Lets requests under way finish, for a few seconds. */
  close(): Promise<void>;
}

/** Hono bounds a body of unknown length by copying its request, which fails on the adapter's stand-in. */
function copyable(request: Request): Request {
  const { url, method, headers } = request;
  if (!headers.has("transfer-encoding")) return request;
  const { body, signal } = request;
  const init = { method, headers, body, signal, duplex: "half" as const };
  return new Request(url, init);
}

export async function listen(
  registry: Pick<Registry, "fetch">,
  { host = "127.0.0.1", port = 0 }: { host?: string; port?: number } = {},
): Promise<Listener> {
  const answer = getRequestListener(
    (request) => registry.fetch(copyable(request)),
    {
      overrideGlobalObjects: false,
    },
  );
  const server = createServer(
    (request, response) => void answer(request, response),
  );
  await once(server.listen(port, host), "listening");
  // Only a server on a pipe has another kind of address.
  const address = server.address() as AddressInfo;
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${address.port}`,
    async close() {
      const timer = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(timer);
    },
  };
}
