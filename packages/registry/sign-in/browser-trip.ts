/**
 * A browser goes from the client to us, to the provider, and back the same way.
 * Each leg has its own PKCE pair, and each step may reach another replica.
 */
import { HTTPException } from "hono/http-exception";
import { hashOf, newSecret } from "../accounts/secrets.ts";
import { MINUTE_MS, timeIn } from "../accounts/times.ts";
import { USERS_LOCK } from "../accounts/users.ts";
import { exclusively } from "../database/transactions.ts";
import { refuse } from "../http/requests.ts";
import type { Service } from "../service.ts";
import { admit } from "./admission.ts";
import { authorizeUrl, personBehind, type Person } from "./providers.ts";
import type { ProviderSettings } from "./settings.ts";

const SIGN_IN_MS = 10 * MINUTE_MS;
const CODE_MS = 2 * MINUTE_MS;
/** Anyone can begin one, and must not be able to fill the disk. */
const MOST_UNDER_WAY = 10_000;

export interface Door {
  provider: ProviderSettings;
  callbackUrl: string;
}

/** Gives the provider's page. */
export async function beginSignIn(
  service: Service,
  { provider, callbackUrl }: Door,
  client: { challenge: string; redirect_to: string },
): Promise<string> {
  const { db } = service;
  for (const table of ["sign_ins", "sign_in_codes"] as const)
    await db
      .deleteFrom(table)
      .where("expires_at", "<", timeIn(service))
      .execute();
  const { count } = await db
    .selectFrom("sign_ins")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .executeTakeFirstOrThrow();
  if (count >= MOST_UNDER_WAY)
    refuse(429, "too many sign-ins are under way; try again in a few minutes");
  const state = newSecret();
  const verifier = newSecret();
  await db
    .insertInto("sign_ins")
    .values({
      ...client,
      state_hash: hashOf(state),
      provider: provider.name,
      verifier,
      expires_at: timeIn(service, SIGN_IN_MS),
    })
    .execute();
  return authorizeUrl(provider, { verifier, callbackUrl }, state);
}

function issueCode(
  service: Service,
  { provider, challenge }: { provider: string; challenge: string },
  person: Person,
): Promise<string> {
  return exclusively(service, USERS_LOCK, async (locked) => {
    const code = newSecret();
    const userId = await admit(locked, provider, person);
    await locked.db
      .insertInto("sign_in_codes")
      .values({
        hash: hashOf(code),
        user_id: userId,
        provider,
        challenge,
        expires_at: timeIn(service, CODE_MS),
      })
      .execute();
    return code;
  });
}

/** Gives the client's page, with a code for it or the reason why there is none. */
export async function finishSignIn(
  service: Service,
  { provider, callbackUrl }: Door,
  { state = "", code }: { state?: string; code?: string },
): Promise<string> {
  const signIn = await service.db
    .deleteFrom("sign_ins")
    .where("state_hash", "=", hashOf(state))
    .where("provider", "=", provider.name)
    .where("expires_at", ">", timeIn(service))
    .returningAll()
    .executeTakeFirst();
  if (!signIn)
    refuse(400, "this sign-in is over, or was not begun here; sign in again");

  const back = new URL(signIn.redirect_to);
  try {
    if (!code) refuse(403, `it was declined at ${provider.name}`);
    const trip = { verifier: signIn.verifier, callbackUrl };
    const person = await personBehind(provider, trip, code);
    back.searchParams.set("code", await issueCode(service, signIn, person));
  } catch (error) {
    const isRefusal = error instanceof HTTPException;
    if (!isRefusal) service.settings.onError?.(error);
    back.searchParams.set(
      "error",
      isRefusal ? "access_denied" : "server_error",
    );
    back.searchParams.set(
      "error_description",
      isRefusal
        ? error.message
        : `the registry could not confirm it with ${provider.name}; its log says why`,
    );
  }
  return back.href;
}
