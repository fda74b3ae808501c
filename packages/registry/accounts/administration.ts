/** What administrators do to users, and users to their tokens. */
import {
  LOCAL_USER,
  PROVIDERS,
  type NewToken,
  type UserRow,
} from "@rotifer/engine/wire";
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { exclusively } from "../database/transactions.ts";
import { refuse, text } from "../http/requests.ts";
import type { Caller, Service } from "../service.ts";
import { timeIn } from "./times.ts";
import { issueToken, listTokens } from "./tokens.ts";
import {
  createUser,
  isNameTaken,
  listUsers,
  userNamed,
  Username,
  USERS_LOCK,
} from "./users.ts";

const DEFAULT_TOKEN_DAYS = 90;
const MOST_TOKENS_EACH = 200;

/** Null takes the account at that provider away. */
const Login = z
  .string()
  .regex(/^@?[\w.-]{1,255}$/, "must be a user's name at that provider")
  .transform((login) => login.replace(/^@/, "").toLowerCase())
  .nullish();

export const UserChange = z.strictObject({
  username: Username,
  isAdmin: z.boolean().optional(),
  isDisabled: z.boolean().optional(),
  github: Login,
  gitlab: Login,
});
type UserChange = z.infer<typeof UserChange>;

export const TokenWish = z.strictObject({
  name: text(100).min(1),
  username: Username.optional(),
  days: z.int().min(1).max(3650).nullable().default(DEFAULT_TOKEN_DAYS),
});

export function requireAdmin(caller: Caller, deed: string): void {
  if (!caller.isAdmin) refuse(403, `only an administrator may ${deed}`);
}

/** Whoever signed in as the account that this replaces is signed out. */
async function invite(
  service: Service,
  userId: string,
  provider: string,
  login: string | null,
): Promise<void> {
  const { db } = service;
  for (const table of ["identities", "tokens", "sign_in_codes"] as const) {
    await db
      .deleteFrom(table)
      .where("user_id", "=", userId)
      .where("provider", "=", provider)
      .execute();
  }
  if (login === null) return;
  const other = await db
    .selectFrom("identities")
    .innerJoin("users", "users.id", "identities.user_id")
    .select("username")
    .where("provider", "=", provider)
    .where("login", "=", login)
    .executeTakeFirst();
  if (other)
    refuse(
      409,
      `${login} at ${provider} already signs in as ${other.username}`,
    );
  await db
    .insertInto("identities")
    .values({ user_id: userId, provider, login, invited_at: timeIn(service) })
    .execute();
}

async function apply(service: Service, change: UserChange): Promise<UserRow> {
  const { db } = service;
  const { username, isAdmin, isDisabled } = change;
  const { id } = await userNamed(service, username);
  const user = db.updateTable("users").where("id", "=", id);
  if (isAdmin !== undefined)
    await user.set({ is_admin: isAdmin ? 1 : 0 }).execute();
  if (isDisabled !== undefined)
    await user.set({ is_disabled: isDisabled ? 1 : 0 }).execute();
  // Or enabling them again would revive a token that had leaked.
  if (isDisabled) {
    for (const table of ["tokens", "sign_in_codes"] as const)
      await db.deleteFrom(table).where("user_id", "=", id).execute();
  }
  for (const provider of PROVIDERS) {
    const login = change[provider];
    if (login !== undefined) await invite(service, id, provider, login);
  }
  const users = await listUsers(service);
  return (
    users.find((row) => row.username === username) ??
    refuse(404, `this registry has no user ${username}`)
  );
}

async function add(service: Service, user: UserChange): Promise<UserRow> {
  if (await isNameTaken(service, user.username))
    refuse(409, `the name ${user.username} is taken`);
  await createUser(service, { username: user.username });
  return apply(service, user);
}

export function addUser(
  service: Service,
  caller: Caller,
  user: UserChange,
): Promise<UserRow> {
  requireAdmin(caller, "add a user");
  return exclusively(service, USERS_LOCK, (locked) => add(locked, user));
}

export function changeUser(
  service: Service,
  caller: Caller,
  change: UserChange,
): Promise<UserRow> {
  requireAdmin(caller, "change a user");
  const stepsDown = change.isAdmin === false || change.isDisabled;
  // So that one administrator is always left.
  if (stepsDown && change.username === caller.username)
    refuse(403, "only another administrator may demote or disable you");
  return exclusively(service, USERS_LOCK, (locked) => apply(locked, change));
}

async function mint(
  service: Service,
  { username, ...wish }: z.infer<typeof TokenWish> & { username: string },
): Promise<NewToken> {
  const user = await userNamed(service, username);
  if (user.is_disabled) refuse(409, `${username} is disabled`);
  const held = await listTokens(service, { userId: user.id });
  if (held.length >= MOST_TOKENS_EACH)
    refuse(409, `${username} has ${MOST_TOKENS_EACH} tokens; revoke some`);
  const id = randomUUID();
  const token = await issueToken(service, user.id, { ...wish, id });
  const [row] = await listTokens(service, { id });
  return { ...(row ?? refuse(409, "the token was revoked at once")), token };
}

export function createToken(
  service: Service,
  caller: Caller,
  wish: z.infer<typeof TokenWish>,
): Promise<NewToken> {
  if (service.settings.isOperator && wish.username === undefined)
    refuse(400, "say which user the token is for");
  const username = wish.username ?? caller.username;
  if (username !== caller.username)
    requireAdmin(caller, "make a token for someone else");
  // Or a job's leaked token could make another that outlives its revocation.
  if (!caller.token?.provider)
    requireAdmin(caller, "make a token without signing in through a browser");
  return exclusively(service, USERS_LOCK, (locked) =>
    mint(locked, { ...wish, username }),
  );
}

export function addFirstAdmin(
  service: Service,
  caller: Caller,
  user: UserChange,
): Promise<NewToken> {
  requireAdmin(caller, "add a user");
  return exclusively(service, USERS_LOCK, async (locked) => {
    const admin = (await listUsers(locked)).find(
      ({ isAdmin, username }) => isAdmin && username !== LOCAL_USER.username,
    );
    if (admin)
      refuse(409, `${admin.username} is this registry's administrator already`);
    const { username } = await add(locked, { ...user, isAdmin: true });
    return mint(locked, { username, name: "first", days: DEFAULT_TOKEN_DAYS });
  });
}
