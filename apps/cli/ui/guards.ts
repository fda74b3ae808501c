/** Who may load the window, and who may use the engine behind it. */
import { isSameSecret } from "@rotifer/engine";
import type { IncomingMessage } from "node:http";

const API_PATH = "/rpc";

/** Any port: an SSH forward may give the server another one. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

/** A site that points its own name at 127.0.0.1 still sends that name. */
export function hasLoopbackHost({ headers }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(headers.host ?? "");
}

/** The HTTP status with which to refuse a WebSocket, if it must be refused. */
export function refusalOf(
  request: IncomingMessage,
  token: string,
): 401 | 403 | 404 | undefined {
  const { host, origin } = request.headers;
  if (!hasLoopbackHost(request) || origin !== `http://${host}`) return 403;
  const [path, query] = (request.url ?? "").split("?");
  if (path !== API_PATH) return 404;
  const given = new URLSearchParams(query).get("token") ?? "";
  return isSameSecret(given, token) ? undefined : 401;
}

/** `host` must have passed `hasLoopbackHost`. */
export function hardeningHeaders(host: string): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "worker-src 'self'",
    // Monaco writes its themes into style elements.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self'",
    // In older Safari, 'self' does not cover WebSockets. CSP cannot name [::1].
    `connect-src 'self'${host.startsWith("[") ? "" : ` ws://${host}`}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    "Content-Security-Policy": policy.join("; "),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
  };
}
