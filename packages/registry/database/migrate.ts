import { fail } from "@rotifer/engine";
import { sql } from "kysely";
import { ACCOUNT_MIGRATIONS } from "../accounts/tables.ts";
import { GENE_MIGRATIONS } from "../genes/tables.ts";
import { JUDGING_MIGRATIONS } from "../judging/tables.ts";
import { SEARCH_MIGRATIONS } from "../search/tables.ts";
import { USAGE_MIGRATIONS } from "../usage/tables.ts";
import { takeLock } from "./locks.ts";
import type { Db, Dialect, Migration } from "./tables.ts";

/** An area comes after those to which it refers. */
const MIGRATIONS: Migration[] = [
  ...ACCOUNT_MIGRATIONS,
  ...GENE_MIGRATIONS,
  ...SEARCH_MIGRATIONS,
  ...USAGE_MIGRATIONS,
  ...JUDGING_MIGRATIONS,
];

async function pending(db: Db, dialect: Dialect): Promise<Migration[]> {
  const table = await (
    dialect === "postgres"
      ? sql`select 1 from pg_tables where schemaname = current_schema() and tablename = 'registry_migrations'`
      : sql`select 1 from sqlite_master where name = 'registry_migrations'`
  ).execute(db);
  if (table.rows.length === 0) return MIGRATIONS;
  const { rows } = await sql<{
    name: string;
  }>`select name from registry_migrations`.execute(db);
  const applied = new Set(rows.map(({ name }) => name));
  const left = MIGRATIONS.filter(({ name }) => !applied.delete(name));
  if (applied.size > 0) {
    fail("database", "the registry's database was made by a newer version", {
      hint: "upgrade Rotifer Workbench; the database has not been changed",
    });
  }
  return left;
}

/** All or nothing. Of replicas that start together, one migrates and the rest wait. */
export async function migrate(db: Db, dialect: Dialect): Promise<void> {
  if ((await pending(db, dialect)).length === 0) return;
  await db.transaction().execute(async (trx) => {
    await takeLock(trx, dialect, "migrations");
    await sql`create table if not exists registry_migrations (name text primary key)`.execute(
      trx,
    );
    for (const migration of await pending(trx, dialect)) {
      await migration.up(trx, dialect);
      await sql`insert into registry_migrations values (${migration.name})`.execute(
        trx,
      );
    }
  });
}
