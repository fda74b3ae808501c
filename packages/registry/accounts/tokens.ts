import { createHash, randomBytes, randomUUID } from "node:crypto";
import type { Caller, Service } from "../service.ts";

function hashOf(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

export async function issueToken(
  { db, now }: Service,
  userId: string,
): Promise<string> {
  const token = `rot_${randomBytes(32).toString("base64url")}`;
  await db
    .insertInto("tokens")
    .values({
      id: randomUUID(),
      user_id: userId,
      hash: hashOf(token),
      created_at: now().toISOString(),
    })
    .execute();
  return token;
}

/** Undefined when the token is unknown or has expired. */
export async function holderOf(
  { db, now }: Service,
  token: string,
): Promise<Caller | undefined> {
  const row = await db
    .selectFrom("tokens")
    .innerJoin("users", "users.id", "tokens.user_id")
    .select(["users.id", "username", "is_admin", "expires_at"])
    .where("hash", "=", hashOf(token))
    .executeTakeFirst();
  if (!row || (row.expires_at && row.expires_at <= now().toISOString()))
    return undefined;
  return { id: row.id, username: row.username, isAdmin: row.is_admin === 1 };
}
