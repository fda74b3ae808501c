import { LOCAL_USER, type UserRow } from "@rotifer/engine/wire";
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { refuse } from "../http/requests.ts";
import type { Caller, Service } from "../service.ts";
import { DAY_MS, timeIn } from "./times.ts";

/** Changes to who may sign in take turns. */
export const USERS_LOCK = "users";

/** A name that is given up at a provider can be taken by a stranger. */
export const INVITATION_MS = 14 * DAY_MS;

/** Clients show these in place of a user's name. */
const RESERVED = [LOCAL_USER.username, "unknown", "rotifer"];

export const Username = z
  .string()
  .transform((name) => name.replace(/^@/, "").toLowerCase())
  .refine(
    (name) => /^[a-z\d][\w.-]{0,38}$/.test(name),
    "must be up to 39 letters, digits, dots, hyphens and underscores, and start with a letter or digit",
  );

export async function isNameTaken(
  { db }: Service,
  username: string,
): Promise<boolean> {
  const user = db.selectFrom("users").select("id");
  return (
    RESERVED.includes(username) ||
    (await user.where("username", "=", username).executeTakeFirst()) !==
      undefined
  );
}

export async function createUser(
  service: Service,
  { username, isAdmin = false }: { username: string; isAdmin?: boolean },
): Promise<Caller> {
  const id = randomUUID();
  await service.db
    .insertInto("users")
    .values({
      id,
      username,
      is_admin: isAdmin ? 1 : 0,
      created_at: timeIn(service),
    })
    .execute();
  return { id, username, isAdmin };
}

export async function userNamed(
  { db }: Service,
  username: string,
): Promise<{ id: string; is_disabled: number }> {
  const user = await db
    .selectFrom("users")
    .select(["id", "is_disabled"])
    .where("username", "=", username)
    .executeTakeFirst();
  return user ?? refuse(404, `this registry has no user ${username}`);
}

export async function listUsers(service: Service): Promise<UserRow[]> {
  const { db } = service;
  const users = await db.selectFrom("users").selectAll().execute();
  const identities = await db.selectFrom("identities").selectAll().execute();
  const lapsed = timeIn(service, -INVITATION_MS);
  return users
    .map((user) => ({
      username: user.username,
      isAdmin: user.is_admin === 1,
      isDisabled: user.is_disabled === 1,
      createdAt: user.created_at,
      identities: identities
        .filter(({ user_id }) => user_id === user.id)
        .map(({ provider, login, subject, invited_at }) => ({
          provider,
          login,
          state: subject
            ? ("joined" as const)
            : (invited_at ?? "") > lapsed
              ? ("invited" as const)
              : ("lapsed" as const),
        })),
    }))
    .sort((one, other) => (one.username < other.username ? -1 : 1));
}
