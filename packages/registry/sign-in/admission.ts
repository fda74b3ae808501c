/** Which user, if any, a person becomes whom a provider vouches for. */
import { timeIn } from "../accounts/times.ts";
import {
  createUser,
  INVITATION_MS,
  isNameTaken,
  Username,
} from "../accounts/users.ts";
import { refuse } from "../http/requests.ts";
import type { Service } from "../service.ts";
import type { Person } from "./providers.ts";

/** The same name is no proof of being the same person, so it never opens an existing user. */
async function addNewcomer(
  service: Service,
  provider: string,
  { login, subject }: Person,
): Promise<string> {
  const username = Username.safeParse(login).data;
  if (username === undefined || (await isNameTaken(service, username))) {
    refuse(
      403,
      `the name ${login} is not free in this registry; an administrator can invite you with \`rotifer registry user add <another name> --${provider} ${login}\`, or with \`user set\` if that user is you`,
    );
  }
  const { id } = await createUser(service, { username });
  await service.db
    .insertInto("identities")
    .values({ user_id: id, provider, login, subject })
    .execute();
  return id;
}

/** Gives the user's id, or refuses. Call it under `USERS_LOCK`. */
export async function admit(
  service: Service,
  provider: string,
  person: Person,
): Promise<string> {
  const { db } = service;
  const { login, subject } = person;
  const identities = db
    .selectFrom("identities")
    .innerJoin("users", "users.id", "identities.user_id")
    .select(["user_id", "invited_at", "is_disabled"])
    .where("provider", "=", provider);
  const known =
    (await identities.where("subject", "=", subject).executeTakeFirst()) ??
    (await identities
      .where("subject", "is", null)
      .where("login", "=", login)
      .where("invited_at", ">", timeIn(service, -INVITATION_MS))
      .executeTakeFirst());
  if (known?.is_disabled) refuse(403, "your user is disabled");
  if (!known?.invited_at && !person.isAllowed) {
    refuse(
      403,
      `${login} is not a member of this registry; an administrator can invite you with \`rotifer registry user add <name> --${provider} ${login}\``,
    );
  }
  const id = known?.user_id ?? (await addNewcomer(service, provider, person));
  await db
    .updateTable("identities")
    .set({ login, subject })
    .where("user_id", "=", id)
    .where("provider", "=", provider)
    .execute();
  await db
    .updateTable("users")
    .set({ avatar_url: person.avatarUrl })
    .where("id", "=", id)
    .execute();
  return id;
}
