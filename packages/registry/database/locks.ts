import { sql } from "kysely";
import type { Db, Dialect } from "./tables.ts";

/**
 * Keeps every other transaction that wants `key` waiting until this one ends.
 * On SQLite each transaction already holds the one write lock.
 */
export async function takeLock(
  trx: Db,
  dialect: Dialect,
  key: string,
): Promise<void> {
  if (dialect === "sqlite") return;
  await sql`select pg_advisory_xact_lock(hashtextextended(current_schema() || ':' || ${key}, 0))`.execute(
    trx,
  );
}
