/** A sign-in's pair of tokens: its making, and its renewal. */
import { randomUUID } from "node:crypto";
import { hashOf, newSecret } from "../accounts/secrets.ts";
import { DAY_MS, MINUTE_MS, timeIn } from "../accounts/times.ts";
import { forgetEndedTokens, TOKEN_PREFIX } from "../accounts/tokens.ts";
import { USERS_LOCK } from "../accounts/users.ts";
import { exclusively } from "../database/transactions.ts";
import { refuse } from "../http/requests.ts";
import type { Service } from "../service.ts";

const ACCESS_SECONDS = 3600;
/** Rotifer's clients count their hour from when the answer reaches them. */
const ACCESS_MS = 1000 * ACCESS_SECONDS + 5 * MINUTE_MS;
/** Then the provider is asked again, which shuts out one who has left the organisation. */
const SESSION_MS = 30 * DAY_MS;
/** Two processes of a client that takes no lock may both refresh. That is no theft. */
const RACE_MS = MINUTE_MS;

export interface Grant {
  access_token: string;
  refresh_token: string;
  token_type: "bearer";
  expires_in: number;
}

function newGrant(): Grant {
  return {
    access_token: newSecret(TOKEN_PREFIX),
    refresh_token: newSecret(TOKEN_PREFIX),
    token_type: "bearer",
    expires_in: ACCESS_SECONDS,
  };
}

function columnsOf(
  service: Service,
  grant: Grant,
): { hash: string; refresh_hash: string; expires_at: string } {
  return {
    hash: hashOf(grant.access_token),
    refresh_hash: hashOf(grant.refresh_token),
    expires_at: timeIn(service, ACCESS_MS),
  };
}

/** A code is spent by its first use, right or wrong. */
export async function redeemCode(
  service: Service,
  code: string,
  verifier: string,
): Promise<Grant> {
  await forgetEndedTokens(service);
  const grant = await exclusively(service, USERS_LOCK, async ({ db }) => {
    const row = await db
      .deleteFrom("sign_in_codes")
      .where("hash", "=", hashOf(code))
      .where("expires_at", ">", timeIn(service))
      .returningAll()
      .executeTakeFirst();
    // Refusing in here would undo the spending.
    if (row?.challenge !== hashOf(verifier)) return undefined;
    const made = newGrant();
    await db
      .insertInto("tokens")
      .values({
        ...columnsOf(service, made),
        id: randomUUID(),
        user_id: row.user_id,
        provider: row.provider,
        created_at: timeIn(service),
        ends_at: timeIn(service, SESSION_MS),
      })
      .execute();
    return made;
  });
  return (
    grant ?? refuse(401, "the code is spent, or the verifier is not its own")
  );
}

/** Replaces both tokens. A spent refresh token that comes back was copied, and ends the sign-in. */
export async function refreshSession(
  service: Service,
  refreshToken: string,
): Promise<Grant> {
  const { db } = service;
  const spent = hashOf(refreshToken);
  const grant = newGrant();
  const { numUpdatedRows } = await db
    .updateTable("tokens")
    .set({
      ...columnsOf(service, grant),
      spent_refresh_hash: spent,
      refreshed_at: timeIn(service),
    })
    .where("refresh_hash", "=", spent)
    .where("ends_at", ">", timeIn(service))
    .executeTakeFirst();
  if (numUpdatedRows > 0) return grant;
  await db
    .deleteFrom("tokens")
    .where("spent_refresh_hash", "=", spent)
    .where("refreshed_at", "<", timeIn(service, -RACE_MS))
    .execute();
  return refuse(401, "this sign-in has ended, or was revoked");
}
