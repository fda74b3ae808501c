/** One `fetch` of a gene's, through its redirects and retries. Loaded when first needed. */
import { TimeoutError } from "es-toolkit/error";
import { withTimeout } from "es-toolkit/promise";
import { setTimeout as delay } from "node:timers/promises";
import { fetch, Request, type Response } from "undici";
import { fail, RotiferError } from "../failure.ts";
import { readAtMost } from "../read-at-most.ts";
import { hostAdvice, type Declaration } from "./access.ts";
import { RequestError } from "./call-errors.ts";
import { connectionFor } from "./connection.ts";
import {
  fromPayload,
  toPayload,
  type FetchRequest,
  type HeaderList,
  type HttpReply,
} from "./host-calls.ts";

const MOST_REDIRECTS = 5;
const MOST_RETRIES = 2;
const FIRST_BACK_OFF_MS = 250;
const REDIRECTS = [301, 302, 303, 307, 308];
const READS = ["GET", "HEAD"];

/** The host decides these. `host` would also reach another site at the same address. */
const OWN_HEADERS =
  /^(host|content-length|transfer-encoding|connection|keep-alive|proxy-.*|te|trailer|upgrade|expect)$/i;

/** All that follows a redirect to another origin. Any other header may be a credential. */
const HARMLESS_HEADERS =
  /^(accept|accept-language|content-type|range|user-agent)$/i;

export interface FetchSetting extends Declaration {
  signal: AbortSignal;
  /** Fills `${env:NAME}` into a header's value for this URL. */
  fill(value: string, url: URL): string;
  /** Counts an attempt against the run's cap, and fails past it. */
  countAttempt(): void;
  /** Whether the cap and the rate limit leave room for one more try. */
  mayRetry(): boolean;
}

interface Hop {
  url: URL;
  method: string;
  /** As the gene wrote them, with no secret filled in. */
  headers: HeaderList;
  body?: Buffer<ArrayBuffer>;
}

function isHttp({ protocol }: URL): boolean {
  return protocol === "https:" || protocol === "http:";
}

/** Fails for a request that could not be sent anywhere. */
export function checkRequest({
  url,
  method,
  headers,
  body,
}: FetchRequest): void {
  try {
    new Request(url, { method, headers, body: body && "" });
    if (!isHttp(new URL(url)))
      throw new Error("only http and https can be fetched");
  } catch (error) {
    throw new RequestError(
      "INVALID_REQUEST",
      `cannot fetch ${url}: ${causeOf(error)}`,
    );
  }
}

function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? causeOf(error.cause) : error.message;
}

async function readBody(
  response: Response,
  { url }: Hop,
  mostBytes: number,
): Promise<Buffer> {
  // The chunks are already decompressed, so a small archive cannot pass for a small reply.
  const body = await readAtMost(response.body, mostBytes);
  if (body) return body;
  throw new RequestError(
    "RESPONSE_TOO_LARGE",
    `the reply from ${url.host} is larger than the ${mostBytes} bytes allowed`,
  );
}

function backOffMs({ headers }: Response, retries: number): number {
  const asked = headers.get("retry-after") ?? "";
  const milliseconds = /^\d+$/.test(asked)
    ? Number(asked) * 1000
    : Date.parse(asked) - Date.now();
  return Number.isNaN(milliseconds)
    ? FIRST_BACK_OFF_MS * 2 ** retries
    : Math.max(0, milliseconds);
}

function redirected(
  hop: Hop,
  { status }: Response,
  location: string,
  declaration: Declaration,
): Hop {
  const url = URL.canParse(location, hop.url.href)
    ? new URL(location, hop.url)
    : undefined;
  if (!url || !isHttp(url))
    throw new RequestError(
      "NETWORK_ERROR",
      `${hop.url.host} redirected to no http address`,
    );
  const hint = hostAdvice(declaration, url);
  if (hint !== undefined) {
    const message = `${hop.url.host} redirected ${declaration.gene} to ${url.origin}, which its phenotype does not declare`;
    fail("redirect-denied", message, { hint });
  }
  const becomesRead =
    status === 303
      ? hop.method !== "HEAD"
      : status <= 302 && hop.method === "POST";
  const headers = hop.headers
    .filter(
      ([name, value]) =>
        url.origin === hop.url.origin ||
        (HARMLESS_HEADERS.test(name) && !value.includes("${env:")),
    )
    .filter(([name]) => !becomesRead || !/^content-/i.test(name));
  return becomesRead
    ? { url, headers, method: "GET" }
    : { ...hop, url, headers };
}

async function follow(
  request: FetchRequest,
  setting: FetchSetting,
  deadline: number,
): Promise<HttpReply> {
  const { signal, access } = setting;
  let hop: Hop = {
    url: new URL(request.url),
    method: request.method,
    headers: request.headers.filter(([name]) => !OWN_HEADERS.test(name)),
    body: request.body && fromPayload(request.body),
  };
  for (let redirects = 0, retries = 0; ;) {
    const { url, method, body } = hop;
    const headers = hop.headers.map(([name, value]): [string, string] => [
      name,
      setting.fill(value, url),
    ]);
    const dispatcher = await connectionFor(setting, url);
    try {
      signal.throwIfAborted();
      setting.countAttempt();
      const response = await fetch(url, {
        method,
        headers,
        body,
        signal,
        dispatcher,
        redirect: "manual",
      });
      const { status, statusText } = response;

      const location = REDIRECTS.includes(status)
        ? response.headers.get("location")
        : null;
      if (location !== null && request.redirect !== "manual") {
        if (request.redirect === "error" || ++redirects > MOST_REDIRECTS) {
          throw new RequestError(
            "NETWORK_ERROR",
            request.redirect === "error"
              ? `${url.host} redirected a request that forbids it`
              : `${url.host} redirected more than the ${MOST_REDIRECTS} times allowed`,
          );
        }
        hop = redirected(hop, response, location, setting);
        continue;
      }

      const wait = backOffMs(response, retries);
      const isWorthRetrying =
        (status === 429 || status >= 500) &&
        READS.includes(method) &&
        retries < MOST_RETRIES;
      if (
        isWorthRetrying &&
        performance.now() + wait < deadline &&
        setting.mayRetry()
      ) {
        retries++;
        await delay(wait, undefined, { signal });
        continue;
      }

      const bytes = await readBody(response, hop, access.maxResponseBytes);
      return {
        status,
        statusText,
        url: url.href,
        redirected: redirects > 0,
        headers: [...response.headers],
        body: toPayload(bytes),
      };
    } finally {
      await dispatcher.destroy();
    }
  }
}

export async function liveFetch(
  request: FetchRequest,
  setting: FetchSetting,
): Promise<HttpReply> {
  const { host } = new URL(request.url);
  const { maxTimeoutMs } = setting.access;
  const overdue = new AbortController();
  const signal = AbortSignal.any([setting.signal, overdue.signal]);
  const due = performance.now() + maxTimeoutMs;
  try {
    // A name lookup cannot be aborted, so the limit does not wait for one.
    return await withTimeout(
      () => follow(request, { ...setting, signal }, due),
      maxTimeoutMs,
    );
  } catch (error) {
    if (error instanceof TimeoutError) {
      overdue.abort();
      throw new RequestError(
        "TIMEOUT",
        `${host} did not reply in ${maxTimeoutMs} ms`,
      );
    }
    if (error instanceof RequestError || error instanceof RotiferError)
      throw error;
    throw new RequestError(
      "NETWORK_ERROR",
      `the request to ${host} failed: ${causeOf(error)}`,
    );
  }
}
