import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { Defer } from "./stated-limit.ts";

/** Starts a server on this machine, and gives its host and port. */
export async function serveOnLoopback(
  defer: Defer,
  answer: RequestListener,
): Promise<string> {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  defer(() => server.close().closeAllConnections());
  // Only a server on a pipe has another kind of address.
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}
