import { z } from "zod";
import { readUserFile } from "../project/user.ts";
import { ROTIFER_CLOUD } from "./address.ts";
import type { RegistryClient } from "./client.ts";

const Credentials = z.looseObject({
  access_token: z.string(),
  expires_at: z.number().nullish(),
  endpoint: z.string().default(ROTIFER_CLOUD),
});

/**
 * The user's token for this registry, and for no other; undefined when signed
 * out. `refused` is a token that it has just turned down: another is tried once.
 */
export function tokenFor(
  { user, address }: RegistryClient,
  refused?: string,
): Promise<string | undefined> {
  const stored = readUserFile(user, "credentials.json", Credentials);
  const isGood =
    stored?.endpoint === address.endpoint &&
    stored.access_token !== refused &&
    (stored.expires_at ?? Infinity) > Date.now();
  return Promise.resolve(isGood ? stored.access_token : undefined);
}
