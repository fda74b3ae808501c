/** No replica remembers a token, so a revoked one fails on all of them at once. */
import type { TokenRow } from "@rotifer/engine/wire";
import { randomUUID } from "node:crypto";
import { refuse } from "../http/requests.ts";
import type { Caller, Service } from "../service.ts";
import { hashOf, newSecret } from "./secrets.ts";
import { DAY_MS, MINUTE_MS, timeIn } from "./times.ts";

export const TOKEN_PREFIX = "rot_";
/** Noting each use would make a write of every read. */
const USE_NOTED_EVERY_MS = 60 * MINUTE_MS;

export async function forgetEndedTokens(service: Service): Promise<void> {
  await service.db
    .deleteFrom("tokens")
    .where("ends_at", "<=", timeIn(service))
    .execute();
}

/** Without `days`, it lasts until it is revoked. */
export async function issueToken(
  service: Service,
  userId: string,
  {
    id = randomUUID(),
    name = "token",
    days,
  }: { id?: string; name?: string; days?: number | null } = {},
): Promise<string> {
  const token = newSecret(TOKEN_PREFIX);
  const end = days ? timeIn(service, days * DAY_MS) : null;
  await forgetEndedTokens(service);
  await service.db
    .insertInto("tokens")
    .values({
      id,
      user_id: userId,
      hash: hashOf(token),
      name,
      created_at: timeIn(service),
      expires_at: end,
      ends_at: end,
    })
    .execute();
  return token;
}

/** Undefined when the token is unknown or has expired, or its user is disabled. */
export async function holderOf(
  service: Service,
  token: string,
): Promise<Caller | undefined> {
  const row = await service.db
    .selectFrom("tokens")
    .innerJoin("users", "users.id", "tokens.user_id")
    .select(["tokens.id", "user_id", "username", "is_admin"])
    .select(["provider", "expires_at", "ends_at", "used_at"])
    .where("hash", "=", hashOf(token))
    .where("is_disabled", "=", 0)
    .executeTakeFirst();
  const isPast = (time: string | null): boolean =>
    time !== null && time <= timeIn(service);
  if (!row || isPast(row.expires_at) || isPast(row.ends_at)) return undefined;
  if ((row.used_at ?? "") < timeIn(service, -USE_NOTED_EVERY_MS)) {
    await service.db
      .updateTable("tokens")
      .set({ used_at: timeIn(service) })
      .where("id", "=", row.id)
      .execute();
  }
  return {
    id: row.user_id,
    username: row.username,
    isAdmin: row.is_admin === 1,
    token: { id: row.id, provider: row.provider, expiresAt: row.expires_at },
  };
}

/** Those that still work or can be refreshed, oldest first. */
export function listTokens(
  service: Service,
  { userId, id }: { userId?: string | undefined; id?: string },
): Promise<TokenRow[]> {
  let query = service.db
    .selectFrom("tokens")
    .innerJoin("users", "users.id", "tokens.user_id")
    .select(["tokens.id", "username", "name", "provider"])
    .select([
      "tokens.created_at as createdAt",
      "ends_at as expiresAt",
      "used_at as usedAt",
    ])
    .where((row) =>
      row.or([
        row("ends_at", "is", null),
        row("ends_at", ">", timeIn(service)),
      ]),
    );
  if (userId !== undefined) query = query.where("user_id", "=", userId);
  if (id !== undefined) query = query.where("tokens.id", "=", id);
  return query.orderBy("tokens.created_at").orderBy("tokens.id").execute();
}

/** An administrator may revoke anyone's. */
export async function revokeToken(
  service: Service,
  caller: Caller,
  id: string,
): Promise<TokenRow> {
  const userId = caller.isAdmin ? undefined : caller.id;
  const [token] = await listTokens(service, { userId, id });
  if (!token) refuse(404, "you have no token with that id");
  await service.db.deleteFrom("tokens").where("id", "=", id).execute();
  return token;
}
