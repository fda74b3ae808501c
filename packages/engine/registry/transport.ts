/** One request to a registry on the network, and its whole answer. */
import { fail } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import { readAtMost } from "../runtime/read-at-most.ts";
import { dispatcherFor } from "../runtime/routing.ts";

export interface Exchange {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body: string | Uint8Array<ArrayBuffer> | undefined;
  mostBytes: number;
  /** How long the registry may stay silent. */
  timeoutMs: number;
  signal: AbortSignal;
}

export interface Answer {
  status: number;
  headers: Headers;
  body: Buffer;
}

async function readBounded(
  chunks: AsyncIterable<Uint8Array> | null,
  mostBytes: number,
): Promise<Buffer> {
  return (
    (await readAtMost(chunks, mostBytes)) ??
    fail(
      "too-large",
      `the registry sent more than the ${mostBytes / MIB} MiB allowed`,
      { hint: "nothing was written; tell whoever runs the registry" },
    )
  );
}

export async function exchangeInProcess(
  handle: (request: Request) => Response | Promise<Response>,
  { method, url, headers, body, mostBytes, signal }: Exchange,
): Promise<Answer> {
  const response = await handle(
    new Request(url, { method, headers, body, signal }),
  );
  return {
    status: response.status,
    headers: response.headers,
    body: await readBounded(response.body, mostBytes),
  };
}

/** Follows no redirect. A connection is never reused, so a write cannot meet one that has gone stale. */
export async function exchangeOverNetwork({
  url,
  mostBytes,
  timeoutMs,
  ...options
}: Exchange): Promise<Answer> {
  const { request } = await import("undici");
  const dispatcher = await dispatcherFor(url, {
    connectTimeout: timeoutMs,
    headersTimeout: timeoutMs,
    bodyTimeout: timeoutMs,
  });
  try {
    const response = await request(url, { ...options, dispatcher });
    const headers = new Headers();
    for (const [name, value] of Object.entries(response.headers))
      headers.set(name, String(value));
    const body = await readBounded(response.body, mostBytes);
    return { status: response.statusCode, headers, body };
  } finally {
    await dispatcher.destroy();
  }
}
