/**
 * The SDK's own stdio transport drops the connection on a long message, passes
 * over a malformed one in silence, and does not notice the end of its input.
 */
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  ErrorCode,
  JSONRPCMessageSchema,
  type JSONRPCMessage,
} from "@modelcontextprotocol/sdk/types.js";
import { isJsonObject } from "@rotifer/engine/standalone";
import { formatBytes } from "@rotifer/engine/presentation";
import type { Readable, Writable } from "node:stream";
import { MOST_MESSAGE_BYTES } from "./answer-calls.ts";

const NEWLINE = 0x0a;

/** After its input ends, a piped request has this long to be answered. */
const LAST_ANSWERS_MS = 400;

/** Enough of each end of a message to hold its id. */
const EDGE_BYTES = 256;
const ID = String.raw`"id"\s*:\s*(\d+|"[\w.:-]*")`;
const ID_AT_START = new RegExp(String.raw`^\s*\{[^{]*?${ID}`);
const ID_AT_END = new RegExp(String.raw`${ID}[^}]*\}\s*$`);

class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  readonly closed: Promise<void>;
  readonly #input: Readable;
  readonly #output: Writable;
  readonly #unanswered = new Set<unknown>();
  #parts: Buffer[] = [];
  #length = 0;
  #isEnding = false;
  #onClosed: (() => void) | undefined;

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#output = output;
    this.closed = new Promise((resolve) => (this.#onClosed = resolve));
  }

  start(): Promise<void> {
    this.#input.on("data", (chunk: Buffer) => this.#receive(chunk));
    this.#input.once("end", () => this.#end()).on("error", () => this.#end());
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.#write(message);
    if (!("method" in message)) this.#unanswered.delete(message.id);
    if (this.#isEnding && this.#unanswered.size === 0) return this.close();
    return Promise.resolve();
  }

  close(): Promise<void> {
    const onClosed = this.#onClosed;
    this.#onClosed = undefined;
    if (onClosed) {
      this.#input.destroy();
      this.onclose?.();
      onClosed();
    }
    return this.closed;
  }

  #write(message: object): void {
    // A client that reads no answers gets to ask no more.
    if (this.#output.write(`${JSON.stringify(message)}\n`)) return;
    if (
      this.#output.writableLength < MOST_MESSAGE_BYTES ||
      this.#input.isPaused()
    )
      return;
    this.#input.pause();
    this.#output.once("drain", () => this.#input.resume());
  }

  #refuse(id: unknown, code: ErrorCode, message: string): void {
    const isId = typeof id === "string" || typeof id === "number";
    this.#write({
      jsonrpc: "2.0",
      id: isId ? id : null,
      error: { code, message },
    });
  }

  #end(): void {
    this.#finishLine();
    this.#isEnding = true;
    if (this.#unanswered.size === 0) return void this.close();
    const timer = setTimeout(() => void this.close(), LAST_ANSWERS_MS);
    void this.closed.then(() => clearTimeout(timer));
  }

  #receive(chunk: Buffer): void {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      this.#append(chunk.subarray(start, end));
      this.#finishLine();
    }
    if (start < chunk.length) this.#append(chunk.subarray(start));
  }

  #append(part: Buffer): void {
    this.#length += part.length;
    this.#parts.push(part);
    if (this.#length <= MOST_MESSAGE_BYTES) return;
    const all = Buffer.concat(this.#parts);
    this.#parts = [all.subarray(0, EDGE_BYTES), all.subarray(-EDGE_BYTES)];
  }

  #finishLine(): void {
    const line = Buffer.concat(this.#parts).toString().trim();
    const isTooLong = this.#length > MOST_MESSAGE_BYTES;
    this.#parts = [];
    this.#length = 0;
    if (isTooLong) {
      const [, id = "null"] =
        ID_AT_END.exec(line) ?? ID_AT_START.exec(line) ?? [];
      const message = `A message may have at most ${formatBytes(MOST_MESSAGE_BYTES)}. Send less at a time.`;
      this.#refuse(
        id.startsWith('"') ? id.slice(1, -1) : Number(id),
        ErrorCode.InvalidRequest,
        message,
      );
    } else if (line !== "") {
      this.#deliver(line);
    }
  }

  #deliver(line: string): void {
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return this.#refuse(
        null,
        ErrorCode.ParseError,
        "Each line must be one JSON value.",
      );
    }
    const { data: message } = JSONRPCMessageSchema.safeParse(value);
    if (!message) {
      const id = isJsonObject(value) && "method" in value ? value.id : null;
      return this.#refuse(
        id,
        ErrorCode.InvalidRequest,
        "This is not a JSON-RPC 2.0 message.",
      );
    }
    if ("method" in message && "id" in message)
      this.#unanswered.add(message.id);
    else if (
      "method" in message &&
      message.method === "notifications/cancelled"
    )
      this.#unanswered.delete(message.params?.requestId);
    this.onmessage?.(message);
  }
}

/** Serves one client until its input ends, or the signal aborts. */
export async function serveStdio(
  server: Server,
  {
    input,
    output,
    signal,
  }: { input: Readable; output: Writable; signal?: AbortSignal },
): Promise<void> {
  const transport = new LineTransport(input, output);
  await server.connect(transport);
  if (signal?.aborted) return transport.close();
  signal?.addEventListener("abort", () => void transport.close());
  return transport.closed;
}
