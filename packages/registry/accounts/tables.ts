import type { ColumnDefinitionBuilder, Generated } from "kysely";
import type { Flag, Migration } from "../database/tables.ts";

export interface AccountTables {
  users: {
    id: string;
    /** In lower case. */
    username: string;
    avatar_url: string | null;
    is_admin: Flag;
    is_disabled: Generated<Flag>;
    created_at: string;
  };
  /** Only the SHA-256 of a secret is kept. Revoking a token deletes its row. */
  tokens: {
    id: string;
    user_id: string;
    hash: string;
    /** What its maker called it. A sign-in has a provider instead. */
    name: string | null;
    provider: string | null;
    created_at: string;
    /** When `hash` stops working. */
    expires_at: string | null;
    /** When refreshing stops too. */
    ends_at: string | null;
    refresh_hash: string | null;
    spent_refresh_hash: string | null;
    refreshed_at: string | null;
    used_at: string | null;
  };
  /** A user's account at a provider. */
  identities: {
    user_id: string;
    provider: string;
    /** The name there, in lower case. It can pass to someone else. */
    login: string;
    /** The provider's address and its lasting id. Null until the first sign-in. */
    subject: string | null;
    /** Null for one who came in as a member of an organisation. */
    invited_at: string | null;
  };
  /** Sign-ins whose browser is at the provider. */
  sign_ins: {
    state_hash: string;
    provider: string;
    /** Ours, towards the provider. */
    verifier: string;
    /** The client's, towards us. */
    challenge: string;
    redirect_to: string;
    expires_at: string;
  };
  /** Sign-ins whose browser is on its way back to the client. */
  sign_in_codes: {
    hash: string;
    user_id: string;
    provider: string;
    challenge: string;
    expires_at: string;
  };
  maintainers: { domain: string; user_id: string };
}

type Rule = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;
const key: Rule = (column) => column.primaryKey();
const required: Rule = (column) => column.notNull();
const unique: Rule = (column) => column.unique();
const user: Rule = (column) => column.notNull().references("users.id");

export const ACCOUNT_MIGRATIONS: Migration[] = [
  {
    name: "accounts-1",
    async up({ schema }) {
      await schema
        .createTable("users")
        .addColumn("id", "text", key)
        .addColumn("username", "text", (column) => column.notNull().unique())
        .addColumn("avatar_url", "text")
        .addColumn("is_admin", "integer", required)
        .addColumn("is_disabled", "integer", (column) =>
          column.notNull().defaultTo(0),
        )
        .addColumn("created_at", "text", required)
        .execute();
      await schema
        .createTable("tokens")
        .addColumn("id", "text", key)
        .addColumn("user_id", "text", user)
        .addColumn("hash", "text", (column) => column.notNull().unique())
        .addColumn("name", "text")
        .addColumn("provider", "text")
        .addColumn("created_at", "text", required)
        .addColumn("expires_at", "text")
        .addColumn("ends_at", "text")
        .addColumn("refresh_hash", "text", unique)
        .addColumn("spent_refresh_hash", "text", unique)
        .addColumn("refreshed_at", "text")
        .addColumn("used_at", "text")
        .execute();
      await schema
        .createIndex("tokens_of_user")
        .on("tokens")
        .column("user_id")
        .execute();
      await schema
        .createTable("identities")
        .addColumn("user_id", "text", user)
        .addColumn("provider", "text", required)
        .addColumn("login", "text", required)
        .addColumn("subject", "text")
        .addColumn("invited_at", "text")
        .addPrimaryKeyConstraint("identities_key", ["user_id", "provider"])
        .addUniqueConstraint("identities_subject", ["provider", "subject"])
        .execute();
      await schema
        .createTable("sign_ins")
        .addColumn("state_hash", "text", key)
        .addColumn("provider", "text", required)
        .addColumn("verifier", "text", required)
        .addColumn("challenge", "text", required)
        .addColumn("redirect_to", "text", required)
        .addColumn("expires_at", "text", required)
        .execute();
      await schema
        .createTable("sign_in_codes")
        .addColumn("hash", "text", key)
        .addColumn("user_id", "text", user)
        .addColumn("provider", "text", required)
        .addColumn("challenge", "text", required)
        .addColumn("expires_at", "text", required)
        .execute();
      await schema
        .createTable("maintainers")
        .addColumn("domain", "text", required)
        .addColumn("user_id", "text", user)
        .addPrimaryKeyConstraint("maintainers_key", ["domain", "user_id"])
        .execute();
    },
  },
];
