/** What our registry says of its users, tokens and maintainers. */
import { z } from "zod";

export const PROVIDERS = ["github", "gitlab"] as const;
export type ProviderName = (typeof PROVIDERS)[number];

export const UserRow = z.object({
  username: z.string(),
  isAdmin: z.boolean(),
  isDisabled: z.boolean(),
  createdAt: z.string(),
  identities: z.array(
    z.object({
      provider: z.string(),
      login: z.string(),
      state: z.enum(["invited", "lapsed", "joined"]),
    }),
  ),
});
export type UserRow = z.infer<typeof UserRow>;

export const TokenRow = z.object({
  id: z.string(),
  username: z.string(),
  name: z.string().nullable(),
  provider: z.string().nullable().describe("For a sign-in through a browser."),
  createdAt: z.string(),
  expiresAt: z.string().nullable(),
  usedAt: z.string().nullable().describe("To the hour."),
});
export type TokenRow = z.infer<typeof TokenRow>;

export const NewToken = TokenRow.extend({
  token: z.string().describe("It is shown this once."),
});
export type NewToken = z.infer<typeof NewToken>;

export const MaintainerRow = z.object({
  domain: z.string(),
  username: z.string(),
});
export type MaintainerRow = z.infer<typeof MaintainerRow>;
