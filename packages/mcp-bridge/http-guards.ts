/** Who may speak to a server over HTTP. */
import type { IncomingMessage, ServerResponse } from "node:http";

export const TOKEN = /^[\w.~+/=-]{16,}$/;

export function refuse(
  response: ServerResponse,
  status: number,
  message: string,
  code = -32000,
): void {
  if (status === 401) response.setHeader("www-authenticate", "Bearer");
  response.writeHead(status, { "content-type": "application/json" });
  response.end(
    JSON.stringify({
      jsonrpc: "2.0",
      id: null,
      error: { code, message },
    }),
  );
}

export function bearerOf({ headers }: IncomingMessage): string | undefined {
  return /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1];
}

/** The values of Host that mean this server on this machine. */
function loopbackHosts({ socket }: IncomingMessage): string[] {
  return ["127.0.0.1", "localhost", "[::1]"].map(
    (name) => `${name}:${socket.localPort}`,
  );
}

/** A page on another site can send requests here, and can have its own name resolve here. */
export function isExpected(
  request: IncomingMessage,
  hosts = loopbackHosts(request),
  origins = loopbackHosts(request).map((host) => `http://${host}`),
): boolean {
  const { host = "", origin } = request.headers;
  return (
    hosts.includes(host.toLowerCase()) &&
    (origin === undefined || origins.includes(origin))
  );
}
