import type { Kysely } from "kysely";
import type { AccountTables } from "../accounts/tables.ts";
import type { GeneTables } from "../genes/tables.ts";
import type { JudgingTables } from "../judging/tables.ts";
import type { SearchTables } from "../search/tables.ts";
import type { UsageTables } from "../usage/tables.ts";

/**
 * Both databases hold the same values: ids are UUIDs as text, times are ISO
 * 8601 text in UTC, flags are 0 or 1, and JSON is text.
 */
export type Tables = AccountTables &
  GeneTables &
  SearchTables &
  UsageTables &
  JudgingTables;

/** The database, or a transaction in it. */
export type Db = Kysely<Tables>;

export type Dialect = "sqlite" | "postgres";

export type Flag = 0 | 1;

export interface Migration {
  /** Its area and number, such as `genes-1`. A released one is never edited. */
  name: string;
  up(db: Db, dialect: Dialect): Promise<void>;
}
