/** Which registry is in use and as whom, and the end of that. */
import { z } from "zod";
import type { RegistryClient } from "../registry/client.ts";
import {
  changeCredentials,
  storedCredentials,
} from "../registry/credentials.ts";
import { currentCredentials, tokenInEnvironment } from "../registry/token.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { bearing, identify, isSignedOut } from "./identity.ts";

const CHECK_WITHIN_MS = 8000;

export const Account = z.object({
  registry: z.string().describe('Its address, or "embedded".'),
  signedIn: z.boolean().describe("The embedded registry needs no sign-in."),
  username: z.string().nullable(),
  provider: z.string().nullable().describe("github, gitlab or token."),
  isAdmin: z
    .boolean()
    .nullable()
    .describe("Null unless the registry was asked."),
  expiresAt: z.string().nullable().describe("Of the token now held."),
  fromEnvironment: z.boolean().describe("The token is ROTIFER_CLOUD_TOKEN."),
  problem: z.string().nullable().describe("Why it could not be confirmed."),
  known: z.array(z.string()).describe("The registries with a stored token."),
});
export type Account = z.infer<typeof Account>;

function timeOf(epochMs: number | undefined): string | null {
  return epochMs === undefined ? null : new Date(epochMs).toISOString();
}

/** As far as this machine knows. It sends nothing. */
export function storedAccount({ user, address }: RegistryClient): Account {
  const all = storedCredentials(user);
  const fromEnvironment = tokenInEnvironment(address.endpoint) !== undefined;
  const entry = fromEnvironment ? undefined : all.get(address.endpoint);
  const isAlive =
    entry?.refreshToken || (entry?.expiresAt ?? Infinity) > Date.now();
  const stored = isAlive ? entry : undefined;
  return {
    registry: address.endpoint,
    signedIn: fromEnvironment || stored !== undefined,
    username: stored?.user?.username ?? null,
    provider: fromEnvironment ? "token" : (stored?.provider ?? null),
    isAdmin: null,
    expiresAt: timeOf(stored?.expiresAt),
    fromEnvironment,
    problem: null,
    known: [...all.keys()],
  };
}

/** As the registry sees it. If that cannot be reached, as stored, with the `problem`. */
export async function confirmedAccount(
  client: RegistryClient,
): Promise<Account> {
  const stored = storedAccount(client);
  if (client.isRemote && !stored.signedIn) return stored;
  try {
    const { username, isAdmin } = await identify(client, {
      signIn: "required",
      withinMs: CHECK_WITHIN_MS,
    });
    // Asking may have renewed the token.
    return { ...storedAccount(client), username, isAdmin };
  } catch (error) {
    if (!isSignedOut(error))
      return { ...stored, problem: expectedFailure(error).message };
    return {
      ...stored,
      signedIn: false,
      username: null,
      provider: null,
      expiresAt: null,
      problem: "the token has run out, or was revoked",
    };
  }
}

export const SignedOut = z.object({
  registry: z.string(),
  wasSignedIn: z.boolean(),
  revoked: z.boolean().describe("The registry no longer takes the token."),
  problem: z.string().nullable().describe("What is left undone, and why."),
});

async function revoke(client: RegistryClient, refused?: string): Promise<void> {
  const current = await currentCredentials(client, refused);
  if (!current) return;
  try {
    await client.send({
      ...bearing(current.accessToken),
      method: "POST",
      path: "/auth/v1/logout",
      // Without it, Rotifer Cloud would sign out every machine.
      query: { scope: "local" },
      withinMs: CHECK_WITHIN_MS,
    });
  } catch (error) {
    if (!isSignedOut(error)) throw error;
    // Its refresh token may still be good.
    if (!refused) await revoke(client, current.accessToken);
  }
}

/** The token is removed from this machine even if the registry cannot be told. */
export async function signOut(
  client: RegistryClient,
): Promise<z.infer<typeof SignedOut>> {
  const { endpoint } = client.address;
  const wasSignedIn = storedCredentials(client.user).has(endpoint);
  const problems: string[] = [];
  if (wasSignedIn) {
    await revoke(client).catch((error: unknown) => {
      problems.push(
        `the token is removed from this machine, but not revoked: ${expectedFailure(error).message}`,
      );
    });
    await changeCredentials(client.user, endpoint, () => undefined);
  }
  const revoked = wasSignedIn && problems.length === 0;
  if (tokenInEnvironment(endpoint))
    problems.push("ROTIFER_CLOUD_TOKEN is set, and stays in use");
  return {
    registry: endpoint,
    wasSignedIn,
    revoked,
    problem: problems.join("; ") || null,
  };
}
