/** What a gene can ask of the host, and the record of what it asked. */
import * as z from "zod/mini";
import type { Failure } from "../failure.ts";

/** Text stays text, so that a recording can be read and its changes reviewed. */
export const Payload = z.union([
  z.strictObject({ text: z.string() }),
  z.strictObject({ base64: z.string() }),
]);
export type Payload = z.infer<typeof Payload>;

export const HeaderList = z.array(z.tuple([z.string(), z.string()]));
export type HeaderList = z.infer<typeof HeaderList>;

const FetchRequest = z.object({
  type: z.literal("fetch"),
  method: z.string(),
  url: z.string(),
  headers: HeaderList,
  body: z.optional(Payload),
  redirect: z.optional(z.enum(["manual", "error"])),
});
export type FetchRequest = z.infer<typeof FetchRequest>;

const FileRequest = z.object({
  type: z.literal("file"),
  action: z.enum(["read", "stat", "list"]),
  path: z.string(),
});
export type FileRequest = z.infer<typeof FileRequest>;

export const HostRequest = z.discriminatedUnion("type", [
  FetchRequest,
  FileRequest,
  z.object({ type: z.literal("env"), name: z.string() }),
]);
export type HostRequest = z.infer<typeof HostRequest>;

export interface HttpReply {
  status: number;
  statusText: string;
  /** After any redirects. */
  url: string;
  redirected: boolean;
  headers: HeaderList;
  body: Payload;
}

export type FileKind = "file" | "directory" | "link" | "other";

export interface FileReplies {
  read: Payload;
  stat: { kind: FileKind; size: number; mtimeMs: number };
  list: { name: string; kind: FileKind }[];
}

/** An error is one that the gene may catch, such as a timeout or a missing file. */
export const HostReply = z.union([
  z.strictObject({
    error: z.object({ code: z.string(), message: z.string() }),
  }),
  z.strictObject({ value: z.unknown() }),
]);
export type HostReply = z.infer<typeof HostReply>;

/** A denial ends the run, so that a gene cannot hide it behind another answer. */
export type HostAnswer = HostReply | { stop: Failure };

export const RecordedCall = z.object({
  request: HostRequest,
  /** Absent if the gene gave up waiting for it. */
  reply: z.optional(HostReply),
  /** How far the gene's clock moved before the reply came. */
  afterMicroseconds: z.optional(z.int().check(z.nonnegative())),
  capturedAt: z.iso.datetime({ offset: true }),
});
export type RecordedCall = z.infer<typeof RecordedCall>;

/** What each call adds to a run's fuel. Waiting for it costs nothing more. */
export const CALL_FUEL = { fetch: 1e6, file: 1e5, env: 1e3 } satisfies Record<
  HostRequest["type"],
  number
>;

/** These bound what one run can make the host hold. */
export const MOST_HOST_CALLS = 10_000;
export const MOST_HOST_MIB = 64;

export function toPayload(bytes: Buffer): Payload {
  const text = bytes.toString();
  return Buffer.from(text).equals(bytes)
    ? { text }
    : { base64: bytes.toString("base64") };
}

export function fromPayload(payload: Payload): Buffer<ArrayBuffer> {
  return "text" in payload
    ? Buffer.from(payload.text)
    : Buffer.from(payload.base64, "base64");
}

const CREDENTIAL_HEADER = /^(authorization|cookie|set-cookie)$/i;
export const WITHHELD = "(not recorded)";

/** These headers are credentials wherever they came from, the gene's input included. */
export function withholdCredentials(headers: HeaderList): HeaderList {
  return headers.map(([name, value]) => [
    name,
    CREDENTIAL_HEADER.test(name) ? WITHHELD : value,
  ]);
}

/** A request as a recording holds it. */
export function recordedForm(request: HostRequest): HostRequest {
  return request.type === "fetch"
    ? { ...request, headers: withholdCredentials(request.headers) }
    : request;
}

export function describeRequest(request: HostRequest): string {
  if (request.type === "fetch") return `${request.method} ${request.url}`;
  return request.type === "env"
    ? `process.env.${request.name}`
    : `the file ${request.path}`;
}
