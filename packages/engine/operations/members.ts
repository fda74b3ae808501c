/** A registry's users, tokens and maintainers. The registry decides who may do what. */
import { z } from "zod";
import { addressOf } from "../account/choosing.ts";
import { MaintainerRow, NewToken, TokenRow, UserRow } from "../account/wire.ts";
import { EMBEDDED } from "../registry/address.ts";
import { RegistryClient } from "../registry/client.ts";
import { operation, type Context } from "./operation.ts";

const Where = z.strictObject({
  embedded: z
    .boolean()
    .optional()
    .describe("Ask the registry in this process, whichever is in use."),
});

const UserChange = Where.extend({
  username: z.string(),
  isAdmin: z.boolean().optional(),
  isDisabled: z.boolean().optional(),
  github: z
    .string()
    .nullish()
    .describe("Invites that account. Null removes it."),
  gitlab: z
    .string()
    .nullish()
    .describe("Invites that account. Null removes it."),
});

function ask<Result>(
  context: Context,
  name: string,
  { embedded, ...body }: z.infer<typeof Where> & Record<string, unknown>,
  result: z.ZodType<Result>,
): Promise<Result> {
  const address = addressOf(context.user, embedded ? EMBEDDED : undefined);
  return new RegistryClient(context, address).rpc(name, body, result, {
    signIn: "required",
    writes: !name.startsWith("list_"),
  });
}

const Maintainers = z.object({ maintainers: z.array(MaintainerRow) });

export const memberOperations = {
  "members.addFirstAdmin": operation({
    description: "Make a registry's first administrator, and a token for them.",
    effect: "reaches",
    input: UserChange,
    output: NewToken,
    run: (input, context) => ask(context, "add_first_admin", input, NewToken),
  }),

  "members.addUser": operation({
    description: "Add a user, and invite their account at a provider.",
    effect: "reaches",
    input: UserChange,
    output: UserRow,
    run: (input, context) => ask(context, "add_user", input, UserRow),
  }),

  "members.changeUser": operation({
    description: "Promote, demote, disable, enable or invite a user.",
    effect: "reaches",
    input: UserChange,
    output: UserRow,
    run: (input, context) => ask(context, "change_user", input, UserRow),
  }),

  "members.users": operation({
    description: "List the users.",
    effect: "reaches",
    input: Where,
    output: z.object({ users: z.array(UserRow) }),
    run: async (input, context) => ({
      users: await ask(context, "list_users", input, z.array(UserRow)),
    }),
  }),

  "members.createToken": operation({
    description: "Make a token, for CI or for a colleague.",
    effect: "reaches",
    input: Where.extend({
      name: z.string(),
      username: z.string().optional(),
      days: z.int().nullish().describe("90 by default. Null for no end."),
    }),
    output: NewToken,
    run: (input, context) => ask(context, "create_token", input, NewToken),
  }),

  "members.tokens": operation({
    description:
      "List tokens and sign-ins: yours, or for an administrator all.",
    effect: "reaches",
    input: Where.extend({ username: z.string().optional() }),
    output: z.object({ tokens: z.array(TokenRow) }),
    run: async (input, context) => ({
      tokens: await ask(context, "list_tokens", input, z.array(TokenRow)),
    }),
  }),

  "members.revokeToken": operation({
    description: "End a token or a sign-in, on every replica at once.",
    effect: "reaches",
    input: Where.extend({ id: z.string() }),
    output: TokenRow,
    run: (input, context) => ask(context, "revoke_token", input, TokenRow),
  }),

  "members.setMaintainer": operation({
    description: "Let a user change a domain's suite, or stop them.",
    effect: "reaches",
    input: Where.extend({ ...MaintainerRow.shape, maintains: z.boolean() }),
    output: Maintainers,
    run: async (input, context) => ({
      maintainers: await ask(
        context,
        "set_maintainer",
        input,
        Maintainers.shape.maintainers,
      ),
    }),
  }),

  "members.maintainers": operation({
    description: "List who may change each domain's suite.",
    effect: "reaches",
    input: Where.extend({ domain: z.string().optional() }),
    output: Maintainers,
    run: async (input, context) => ({
      maintainers: await ask(
        context,
        "list_maintainers",
        input,
        Maintainers.shape.maintainers,
      ),
    }),
  }),
};
