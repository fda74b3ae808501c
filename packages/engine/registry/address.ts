/** Which registry is in use. That is the user's to say: no project or assistant can. */
import { join } from "node:path";
import { z } from "zod";
import { readUserFile, type User } from "../project/user.ts";
import { fail } from "../runtime/failure.ts";
import { isLoopback } from "../runtime/routing.ts";

export const CLOUD_FILE = "cloud.json";
export const ROTIFER_CLOUD = "https://cloud.rotifer.dev";
/** Stands for the embedded registry wherever an address is written down. */
export const EMBEDDED = "embedded";

const DEFAULT_TIMEOUT_MS = 30_000;

export const CloudFile = z.looseObject({
  endpoint: z.string().nullish(),
  anonKey: z.string().nullish(),
  timeoutMs: z
    .int()
    .positive()
    .max(2 ** 31 - 1)
    .optional(),
});

export interface RegistryAddress {
  /** A URL with no slash at its end, or `EMBEDDED`. */
  endpoint: string;
  anonKey: string;
  /** How long the registry may stay silent. */
  timeoutMs: number;
}

/** The one spelling of an address. `origin` says where it was given. */
export function normaliseEndpoint(address: string, origin: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (
    !url ||
    !/^https?:$/.test(url.protocol) ||
    url.username + url.password + url.search + url.hash
  ) {
    fail(
      "bad-file",
      "a registry's address must start with https:// or http://, and hold no password, ? or #",
      { hint: `correct ${origin}` },
    );
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

export function timeoutOf(file: z.infer<typeof CloudFile> | undefined): number {
  return file?.timeoutMs ?? DEFAULT_TIMEOUT_MS;
}

/**
 * For each field the file beats the environment. A key with no address is for
 * Rotifer Cloud. A damaged file fails, since ignoring it would publish elsewhere.
 */
export function registryAddress(user: User): RegistryAddress {
  const file = readUserFile(user, CLOUD_FILE, CloudFile);
  const { ROTIFER_CLOUD_ENDPOINT, ROTIFER_CLOUD_ANON_KEY } = process.env;
  const inFile = file?.endpoint?.trim();
  const anonKey = file?.anonKey?.trim() || ROTIFER_CLOUD_ANON_KEY?.trim() || "";
  const address =
    inFile ||
    ROTIFER_CLOUD_ENDPOINT?.trim() ||
    (anonKey ? ROTIFER_CLOUD : EMBEDDED);
  const origin = inFile
    ? `"endpoint" in ${join(user.stateDir, CLOUD_FILE)}`
    : "ROTIFER_CLOUD_ENDPOINT";
  return {
    endpoint:
      address === EMBEDDED ? EMBEDDED : normaliseEndpoint(address, origin),
    anonKey,
    timeoutMs: timeoutOf(file),
  };
}

/** What to call a registry in a sentence. */
export function registryName(endpoint: string): string {
  return endpoint === EMBEDDED ? "the embedded registry" : endpoint;
}

/** Whether others could read what is sent there. */
export function isInTheClear(endpoint: string): boolean {
  return endpoint.startsWith("http:") && !isLoopback(new URL(endpoint));
}
