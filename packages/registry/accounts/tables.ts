import type { Flag, Migration } from "../database/tables.ts";

export interface AccountTables {
  users: {
    id: string;
    /** In lower case. */
    username: string;
    avatar_url: string | null;
    is_admin: Flag;
    created_at: string;
  };
  tokens: {
    id: string;
    user_id: string;
    /** The SHA-256 of the token, which is not kept. */
    hash: string;
    created_at: string;
    expires_at: string | null;
  };
}

export const ACCOUNT_MIGRATIONS: Migration[] = [
  {
    name: "accounts-1",
    async up({ schema }) {
      await schema
        .createTable("users")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("username", "text", (column) => column.notNull().unique())
        .addColumn("avatar_url", "text")
        .addColumn("is_admin", "integer", (column) => column.notNull())
        .addColumn("created_at", "text", (column) => column.notNull())
        .execute();
      await schema
        .createTable("tokens")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("user_id", "text", (column) =>
          column.notNull().references("users.id"),
        )
        .addColumn("hash", "text", (column) => column.notNull().unique())
        .addColumn("created_at", "text", (column) => column.notNull())
        .addColumn("expires_at", "text")
        .execute();
    },
  },
];
