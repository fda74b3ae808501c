import type { ProfileRow } from "@rotifer/engine/wire";
import { sql } from "kysely";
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
    .selectFrom("listings")
    .select([
      sql<number>`count(*)`.as("genes_published"),
      sql<number>`coalesce(sum(downloads), 0)`.as("total_downloads"),
    ])
    .where("owner_id", "=", user.id)
    .executeTakeFirstOrThrow();
  return [{ ...user, developer_reputation }];
}
