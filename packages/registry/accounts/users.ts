import { randomUUID } from "node:crypto";
import type { Caller, Service } from "../service.ts";

export async function createUser(
  { db, now }: Service,
  { username, isAdmin = false }: { username: string; isAdmin?: boolean },
): Promise<Caller> {
  const id = randomUUID();
  await db
    .insertInto("users")
    .values({
      id,
      username,
      is_admin: isAdmin ? 1 : 0,
      created_at: now().toISOString(),
    })
    .execute();
  return { id, username, isAdmin };
}
