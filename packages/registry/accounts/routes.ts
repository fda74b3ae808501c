import { Hono } from "hono";
import { z } from "zod";
import { Domain } from "../genes/names.ts";
import { jsonBody, signedIn, text, type Env } from "../http/requests.ts";
import type { Caller, Service } from "../service.ts";
import {
  addFirstAdmin,
  addUser,
  changeUser,
  createToken,
  requireAdmin,
  TokenWish,
  UserChange,
} from "./administration.ts";
import { listMaintainers, setMaintainer } from "./maintainers.ts";
import { listTokens, revokeToken } from "./tokens.ts";
import { listUsers, userNamed, Username } from "./users.ts";

export const accountRoutes = new Hono<Env>();

function rpc<Body>(
  name: string,
  body: z.ZodType<Body>,
  answer: (service: Service, caller: Caller, body: Body) => Promise<object>,
): void {
  accountRoutes.post(`/rest/v1/rpc/${name}`, async (c) =>
    c.json(await answer(c.var.service, signedIn(c), await jsonBody(c, body))),
  );
}

rpc("add_first_admin", UserChange, addFirstAdmin);
rpc("add_user", UserChange, addUser);
rpc("change_user", UserChange, changeUser);
rpc("list_users", z.strictObject({}), (service, caller) => {
  requireAdmin(caller, "list the users");
  return listUsers(service);
});

rpc("create_token", TokenWish, createToken);
rpc(
  "list_tokens",
  z.strictObject({ username: Username.optional() }),
  async (service, caller, { username }) => {
    if (username === undefined && caller.isAdmin)
      return listTokens(service, {});
    const whose = username ?? caller.username;
    if (whose !== caller.username)
      requireAdmin(caller, "list someone else's tokens");
    const { id } = await userNamed(service, whose);
    return listTokens(service, { userId: id });
  },
);
rpc(
  "revoke_token",
  z.strictObject({ id: text(100) }),
  (service, caller, { id }) => revokeToken(service, caller, id),
);

rpc(
  "set_maintainer",
  z.strictObject({
    domain: Domain,
    username: Username,
    maintains: z.boolean(),
  }),
  setMaintainer,
);
rpc(
  "list_maintainers",
  z.strictObject({ domain: Domain.optional() }),
  (service, _caller, { domain }) => listMaintainers(service, domain),
);
