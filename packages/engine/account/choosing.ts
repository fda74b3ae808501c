/** Changes which registry is in use. */
import { z } from "zod";
import { readUserFile, writeUserFile, type User } from "../project/user.ts";
import {
  CLOUD_FILE,
  CloudFile,
  EMBEDDED,
  normaliseEndpoint,
  registryAddress,
  ROTIFER_CLOUD,
  timeoutOf,
  type RegistryAddress,
} from "../registry/address.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";

/** `anonKeys` has the keys of the registries not in use, for the way back to them. */
const Choice = CloudFile.extend({
  anonKeys: z.record(z.string(), z.string()).optional(),
});
type Choice = z.infer<typeof Choice>;

/** A bare host name stands for https, and this machine's for http. */
function endpointOf(typed: string): string {
  const text = typed.trim();
  if (text === EMBEDDED) return EMBEDDED;
  // Looking it up as a host name would send it to a name server.
  if (/^(rot_|eyJ)/.test(text)) {
    fail("bad-argument", "that is a token, and not an address", {
      hint: "give the registry's address first; `rotifer login <address> --with-token` then asks for the token",
    });
  }
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])(:\d+)?(\/|$)/i.test(text);
  const scheme = text.includes("://") ? "" : isLocal ? "http://" : "https://";
  try {
    return normaliseEndpoint(scheme + text, "the address");
  } catch (error) {
    const { message, hint } = expectedFailure(error);
    return fail("bad-argument", message, { hint });
  }
}

function keysIn({ endpoint, anonKey, anonKeys }: Choice): Map<string, string> {
  const keys = new Map(Object.entries(anonKeys ?? {}));
  const address = endpoint || process.env.ROTIFER_CLOUD_ENDPOINT?.trim();
  if (anonKey)
    keys.set((address || ROTIFER_CLOUD).replace(/\/+$/, ""), anonKey);
  return keys;
}

/** The registry that a person means, which need not be the one in use. */
export function addressOf(
  user: User,
  typed: string | undefined,
  anonKey?: string,
): RegistryAddress {
  if (typed === undefined) return registryAddress(user);
  const endpoint = endpointOf(typed);
  const file = readUserFile(user, CLOUD_FILE, Choice) ?? {};
  return {
    endpoint,
    anonKey:
      anonKey?.trim() ??
      keysIn(file).get(endpoint) ??
      process.env.ROTIFER_CLOUD_ANON_KEY?.trim() ??
      "",
    timeoutMs: timeoutOf(file),
  };
}

export function chooseRegistry(
  user: User,
  { endpoint, anonKey }: RegistryAddress,
): void {
  const file = readUserFile(user, CLOUD_FILE, Choice) ?? {};
  const { ROTIFER_CLOUD_ENDPOINT, ROTIFER_CLOUD_ANON_KEY } = process.env;
  const keys = keysIn(file);
  keys.delete(endpoint);
  const isEmbedded = endpoint === EMBEDDED;
  // Rotifer's own tools read this file too, and would take the word for an address.
  const goesUnsaid =
    isEmbedded && !ROTIFER_CLOUD_ENDPOINT && !ROTIFER_CLOUD_ANON_KEY;
  writeUserFile(user, CLOUD_FILE, {
    ...file,
    endpoint: goesUnsaid ? undefined : endpoint,
    anonKey: (!isEmbedded && anonKey) || undefined,
    anonKeys: keys.size > 0 ? Object.fromEntries(keys) : undefined,
  });
}
