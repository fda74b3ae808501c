/** What the engine asks of the thread that reads documents, and what comes back. */
import type { Failure } from "../../runtime/failure.ts";

export const MOST_DOCUMENT_MIB = 32;
export const CACHE_MS = 24 * 60 * 60_000;

export interface ReadJob {
  /** A real path, or an http(s) address. */
  source: string;
  /** The folders in which a file's `$ref` may name other files. */
  folders: string[];
  /** Where downloads are kept. */
  cacheDir: string;
  /** Download even what was downloaded within a day. */
  refresh: boolean;
}

export interface ReadDocument {
  /** The document with its other files bundled in, and its examples left out. */
  json: string;
  /** Each file that was read, with what tells whether it has changed. */
  files: { path: string; stamp: string }[];
  /** When the oldest of its downloads was made. */
  downloadedAt?: number;
  warnings: string[];
}

export type ReadReply = { value: ReadDocument } | { error: Failure };

export function isAddress(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** An address may carry a token in its query, which belongs in no project or message. */
export function shownSource(source: string): string {
  return isAddress(source) ? source.replace(/[?#].*/s, "") : source;
}
