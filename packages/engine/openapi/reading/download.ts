/** Downloads, kept for a day and for as long as their server cannot be had. */
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../project/atomic-write.ts";
import { NO_ACCESS } from "../../runtime/capabilities/access.ts";
import { RequestError } from "../../runtime/capabilities/call-errors.ts";
import {
  fromPayload,
  type HttpReply,
} from "../../runtime/capabilities/host-calls.ts";
import { hostAndPort } from "../../runtime/capabilities/hosts.ts";
import { expectedFailure, fail } from "../../runtime/failure.ts";
import { MIB } from "../../runtime/limits.ts";
import { sha256 } from "../../runtime/sha256.ts";
import {
  CACHE_MS,
  MOST_DOCUMENT_MIB,
  shownSource,
  type ReadJob,
} from "./job.ts";

const MOST_REDIRECTS = 5;
const TIMEOUT_MS = 20_000;

async function get(url: URL): Promise<HttpReply> {
  const { liveFetch } =
    await import("../../runtime/capabilities/live-fetch.ts");
  try {
    return await liveFetch(
      {
        type: "fetch",
        method: "GET",
        url: url.href,
        headers: [["accept", "application/json, application/yaml, */*"]],
        redirect: "manual",
      },
      {
        gene: "the import",
        access: {
          ...NO_ACCESS,
          hosts: [hostAndPort(url)],
          maxTimeoutMs: TIMEOUT_MS,
          maxResponseBytes: MOST_DOCUMENT_MIB * MIB,
        },
        signal: new AbortController().signal,
        fill: (value) => value,
        countAttempt: () => undefined,
        mayRetry: () => false,
      },
    );
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    return fail(
      error.code === "RESPONSE_TOO_LARGE" ? "too-large" : "request-failed",
      error.message,
      { hint: "check the address and the network, or name a file instead" },
    );
  }
}

async function fetchBytes(address: string): Promise<Buffer> {
  const name = shownSource(address);
  let url = new URL(address);
  for (let hops = 0; ; hops++) {
    const { status, headers, body } = await get(url);
    if (status === 200) return fromPayload(body);
    const location = headers.find(([key]) => key === "location")?.[1];
    if (!location || status >= 400 || !URL.canParse(location, url.href)) {
      fail("request-failed", `${name} answered ${status}`, {
        hint: "check the address; if it needs a login, save the document and name the file",
      });
    }
    const next = new URL(location, url);
    if (next.origin !== url.origin || hops === MOST_REDIRECTS) {
      fail(
        "redirect-denied",
        `${name} redirects to ${shownSource(next.href)}, which is not followed`,
        { hint: "if that address is meant, name it instead" },
      );
    }
    url = next;
  }
}

export interface Download<T> {
  value: T;
  downloadedAt: number;
  warning?: string;
}

/** Only what `parse` accepts is kept, so that an error page never replaces a document. */
export async function download<T>(
  address: string,
  { cacheDir, refresh }: ReadJob,
  parse: (bytes: Buffer) => T,
): Promise<Download<T>> {
  const file = join(cacheDir, sha256(address));
  const keptAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const kept = (downloadedAt: number): Download<T> => ({
    value: parse(readFileSync(file)),
    downloadedAt,
  });
  if (keptAt && !refresh && Math.abs(Date.now() - keptAt) < CACHE_MS)
    return kept(keptAt);
  try {
    const bytes = await fetchBytes(address);
    const value = parse(bytes);
    writeAtomically(file, bytes, { mode: 0o600 });
    return { value, downloadedAt: Date.now() };
  } catch (error) {
    if (keptAt === undefined) throw error;
    const day = new Date(keptAt).toISOString().slice(0, 10);
    const warning = `using the copy of ${shownSource(address)} from ${day}: ${expectedFailure(error).message}`;
    return { ...kept(keptAt), warning };
  }
}
