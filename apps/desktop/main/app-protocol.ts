/** Serves the built window, and nothing else, as app://workbench/. */
import type { CustomScheme } from "electron";
import { lookup } from "mrmime";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { APP_PROTOCOL } from "../shell.ts";

export const APP_ORIGIN = `${APP_PROTOCOL}//workbench`;

/** Monaco's workers and the page's storage need a standard, secure origin. */
export const APP_SCHEME: CustomScheme = {
  scheme: APP_PROTOCOL.replace(":", ""),
  privileges: { standard: true, secure: true, supportFetchAPI: true },
};

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  // Monaco writes its themes into style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/**
 * Every step is a plain name, as all built files have. With no leading dot,
 * backslash or percent sign, no path can spell its way out of the folder.
 */
const BUILT_PATH = /^(\/[\w@-][\w@.-]*)+$/;

export async function servePage(
  rendererDir: string,
  request: Pick<Request, "url" | "method">,
): Promise<Response> {
  if (request.method !== "GET") return new Response(null, { status: 405 });
  const { protocol, host, pathname } = new URL(request.url);
  const path = pathname === "/" ? "/index.html" : pathname;
  const isOurs = `${protocol}//${host}` === APP_ORIGIN && BUILT_PATH.test(path);
  const contents = isOurs
    ? await readFile(join(rendererDir, path)).catch(() => undefined)
    : undefined;
  if (!contents) return new Response(null, { status: 404 });
  const type = lookup(path) ?? "application/octet-stream";
  return new Response(new Uint8Array(contents), {
    headers: {
      "Content-Type": type.replace(/^text\/.*/, "$&; charset=utf-8"),
      "Content-Security-Policy": CONTENT_SECURITY_POLICY,
      "X-Content-Type-Options": "nosniff",
    },
  });
}
