import type { ProfileRow } from "@rotifer/engine/wire";
import { z } from "zod";
import { Equals, page } from "../http/table-query.ts";
import type { Service } from "../service.ts";

/** One user by name. Nobody can list them all. */
export const ProfileQuery = z.strictObject({ ...page(), username: Equals });

export async function findProfile(
  { db }: Service,
  username: string,
): Promise<ProfileRow[]> {
  const user = await db
    .selectFrom("users")
    .select(["id", "username", "avatar_url", "created_at"])
    .where("username", "=", username.toLowerCase())
    .executeTakeFirst();
  if (!user) return [];
  const developer_reputation = await db
    .selectFrom("developer_reputation")
    .select(["score", "genes_published", "total_downloads", "arena_wins"])
    .where("user_id", "=", user.id)
    .executeTakeFirst();
  return [{ ...user, developer_reputation: developer_reputation ?? null }];
}
