/**
 * The user's tokens, each filed under the registry that issued it. Rotifer's own
 * credentials.json does not say whose its token is, so it is never read or written.
 */
import { join } from "node:path";
import { z } from "zod";
import {
  makeStateDir,
  readSecretFile,
  writeUserFile,
  type User,
} from "../project/user.ts";
import { fail } from "../runtime/failure.ts";
import { whileHoldingLock } from "../store/file-lock.ts";

const TOKENS_FILE = "registry-tokens.json";
/** Longer than a refresh may take, so that only a stopped process makes it run out. */
const MOST_LOCK_WAIT_MS = 60_000;

/** What can stand in a header. */
export const TokenText = z.string().regex(/^[!-~]{1,8192}$/);

const Credentials = z.looseObject({
  accessToken: TokenText,
  refreshToken: z.string().optional(),
  /** Of the access token, in epoch milliseconds. */
  expiresAt: z.number().optional(),
  provider: z.string().optional(),
  user: z.object({ id: z.string(), username: z.string() }).optional(),
});
export type Credentials = z.infer<typeof Credentials>;

export function storedCredentials(user: User): Map<string, Credentials> {
  return readSecretFile(
    user,
    TOKENS_FILE,
    Credentials,
    "remove it, and sign in again",
  );
}

/**
 * Replaces one registry's entry with what `change` makes of it. No other process
 * changes the file meanwhile, so a refresh token is only ever spent once.
 */
export async function changeCredentials(
  user: User,
  endpoint: string,
  change: (
    stored: Credentials | undefined,
  ) => Credentials | undefined | Promise<Credentials | undefined>,
): Promise<Credentials | undefined> {
  makeStateDir(user);
  const lock = join(user.stateDir, "registry-tokens.lock");
  const patience = AbortSignal.timeout(MOST_LOCK_WAIT_MS);
  try {
    return await whileHoldingLock(lock, patience, async () => {
      const all = storedCredentials(user);
      const changed = await change(all.get(endpoint));
      if (changed === all.get(endpoint)) return changed;
      if (changed) all.set(endpoint, changed);
      else all.delete(endpoint);
      writeUserFile(user, TOKENS_FILE, Object.fromEntries(all));
      return changed;
    });
  } catch (error) {
    const gaveUp = error instanceof Error && error.name === "AbortError";
    if (!gaveUp) throw error;
    return fail("request-timeout", `another process is holding ${lock}`, {
      hint: "end or resume the rotifer process that is stopped",
    });
  }
}
