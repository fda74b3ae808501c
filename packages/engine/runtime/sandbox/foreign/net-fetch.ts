/** `rotifer.net.fetch`, as the same host call that a TypeScript gene's `fetch` makes. */
import * as z from "zod/mini";
import { uncaught } from "../../capabilities/call-errors.ts";
import {
  fromPayload,
  HeaderList,
  Payload,
  toPayload,
} from "../../capabilities/host-calls.ts";
import { tryParseAs } from "../../json.ts";
import type { CallIo } from "../call-io.ts";
import { Code } from "./result-codes.ts";

const Request = z.object({
  method: z.string(),
  url: z.string(),
  headers: z.nullish(z.record(z.string(), z.string())),
  bodyBase64: z.nullish(z.base64()),
  timeoutMs: z.nullish(z.number().check(z.positive())),
});

/** Null if the wait ended first. */
const Delivery = z.nullable(
  z.union([
    z.object({ error: z.object({ code: z.string(), message: z.string() }) }),
    z.object({
      value: z.object({
        status: z.number(),
        headers: HeaderList,
        body: Payload,
      }),
    }),
  ]),
);

const CODES: Record<string, number> = {
  TIMEOUT: Code.timeout,
  RESPONSE_TOO_LARGE: Code.responseTooLarge,
  RATE_LIMITED: Code.rateLimited,
  INVALID_REQUEST: Code.invalidRequest,
};

function failed(io: CallIo, error: { code: string; message: string }): number {
  const code = CODES[error.code] ?? Code.networkFailure;
  const failure = uncaught(error);
  io.lastFailed = failure && { code, failure };
  return code;
}

/** With lower-case names, in order, and the values of a repeated name joined. */
function tidyHeaders(headers: HeaderList): HeaderList {
  const joined = new Map<string, string>();
  for (const [name, value] of headers) {
    const before = joined.get(name.toLowerCase());
    const all = before === undefined ? value : `${before}, ${value}`;
    joined.set(name.toLowerCase(), all);
  }
  return [...joined].sort(([one], [other]) => (one < other ? -1 : 1));
}

/** The response as JSON text, or a code. A denial ends the run. */
export function netFetch(io: CallIo, text: string): string | number {
  const request = tryParseAs(Request, text);
  if (!request || !URL.canParse(request.url)) {
    return failed(io, {
      code: "INVALID_REQUEST",
      message:
        "rotifer.net.fetch takes JSON with a method and a full url, and optional headers, bodyBase64 and timeoutMs",
    });
  }
  const { method, url, headers, bodyBase64, timeoutMs = null } = request;
  const start = {
    type: "fetch",
    method: method.toUpperCase(),
    url: new URL(url).href,
    headers: tidyHeaders(Object.entries(headers ?? {})),
    body: bodyBase64 ? toPayload(Buffer.from(bodyBase64, "base64")) : undefined,
  } as const;
  const id = Number(io.callHost({ start, stack: "" }, text.length));
  const reply = Delivery.parse(JSON.parse(io.callHost({ wait: timeoutMs }, 0)));
  if (!reply) {
    io.callHost({ abandon: id }, 0);
    const message = `${start.method} ${url} had no reply within its timeoutMs of ${timeoutMs}`;
    return failed(io, { code: "TIMEOUT", message });
  }
  if ("error" in reply) return failed(io, reply.error);
  return JSON.stringify({
    status: reply.value.status,
    headers: Object.fromEntries(tidyHeaders(reply.value.headers)),
    bodyBase64: fromPayload(reply.value.body).toString("base64"),
  });
}
