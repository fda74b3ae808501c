import type { MaintainerRow } from "@rotifer/engine/wire";
import { refuse } from "../http/requests.ts";
import type { Caller, Service } from "../service.ts";
import { userNamed } from "./users.ts";

export function listMaintainers(
  { db }: Service,
  domain?: string,
): Promise<MaintainerRow[]> {
  const all = db
    .selectFrom("maintainers")
    .innerJoin("users", "users.id", "maintainers.user_id")
    .select(["domain", "username"])
    .orderBy("domain")
    .orderBy("username");
  return (
    domain === undefined ? all : all.where("domain", "=", domain)
  ).execute();
}

/** An administrator maintains every domain. `text` does not cover `text.slug`. */
export async function requireMaintainer(
  service: Service,
  caller: Caller,
  domain: string,
): Promise<void> {
  if (caller.isAdmin) return;
  const names = (await listMaintainers(service, domain)).map(
    ({ username }) => username,
  );
  if (names.includes(caller.username)) return;
  refuse(
    403,
    `only an administrator or a maintainer of ${domain} may do that, and it has ${names.join(", ") || "none"}`,
  );
}

/** Gives the domain's maintainers as they are afterwards. */
export async function setMaintainer(
  service: Service,
  caller: Caller,
  { domain, username, maintains }: MaintainerRow & { maintains: boolean },
): Promise<MaintainerRow[]> {
  const { db } = service;
  await requireMaintainer(service, caller, domain);
  const { id } = await userNamed(service, username);
  if (maintains) {
    await db
      .insertInto("maintainers")
      .values({ domain, user_id: id })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  } else {
    const { numDeletedRows } = await db
      .deleteFrom("maintainers")
      .where("domain", "=", domain)
      .where("user_id", "=", id)
      .executeTakeFirst();
    if (!numDeletedRows) refuse(404, `${username} does not maintain ${domain}`);
  }
  return listMaintainers(service, domain);
}
