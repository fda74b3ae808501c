import {
  BUSY_TIMEOUT_MS,
  checkWritable,
  fail,
  findLogDamage,
  messageOf,
  RotiferError,
  sqlite,
  useWriteAheadLog,
} from "@rotifer/engine";
import {
  CompiledQuery,
  Kysely,
  PostgresDialect,
  sql,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type Dialect as KyselyDialect,
} from "kysely";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { DamagedDatabase, fileFault } from "./file-faults.ts";
import { migrate } from "./migrate.ts";
import type { Db, Dialect, Tables } from "./tables.ts";

const IN_MEMORY = ":memory:";
const CONNECT_TIMEOUT_MS = 10_000;
const SESSION_SETTINGS = [
  // A replica that froze must not hold its locks for ever.
  "set idle_in_transaction_session_timeout = '60s'",
  // Compiling a search takes longer than running it.
  "set jit = off",
  // The default is for spinning disks, and prefers reading a whole table to its index.
  "set random_page_cost = 1.1",
].join(";");

export interface Database {
  db: Db;
  dialect: Dialect;
}

/** A transaction that read first could not wait for another process's write. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(
    connection: DatabaseConnection,
  ): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

function onSqlite(file: string): KyselyDialect {
  if (file !== IN_MEMORY) {
    const damage = findLogDamage(file);
    if (damage !== undefined) throw new DamagedDatabase(file, damage);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // SQLite would say only that it cannot open it.
    checkWritable(dirname(file));
    // Closing a file drops this process's locks on it, so only a new one is opened.
    try {
      closeSync(openSync(file, "wx", 0o600));
    } catch {
      // It is there already, or SQLite will say what is wrong.
    }
  }
  const database = new (sqlite())(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    useWriteAheadLog(database);
    database.pragma("synchronous = FULL");
    database.pragma("foreign_keys = ON");
  } catch (error) {
    database.close();
    throw error;
  }
  const dialect = new SqliteDialect({ database });
  dialect.createDriver = () => new ImmediateDriver({ database });
  return dialect;
}

async function onPostgres(url: string): Promise<KyselyDialect> {
  const { Pool, TypeOverrides, types: builtIn } = await import("pg");
  // Counts and sums are numbers, as on SQLite.
  const types = new TypeOverrides();
  types.setTypeParser(builtIn.builtins.INT8, Number);
  types.setTypeParser(builtIn.builtins.NUMERIC, Number);
  const pool = new Pool({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    types,
  });
  // A lost connection fails its own query and is replaced. Unheard, it would end the process.
  pool.on("error", () => undefined);
  pool.on("connect", (client) => client.on("error", () => undefined));
  return new PostgresDialect({
    pool,
    async onCreateConnection(connection) {
      await connection.executeQuery(CompiledQuery.raw(SESSION_SETTINGS));
    },
  });
}

/** In another encoding, every search would fail. */
async function checkEncoding(db: Db): Promise<void> {
  const { encoding } = await db
    .selectNoFrom(
      sql<string>`current_setting('server_encoding')`.as("encoding"),
    )
    .executeTakeFirstOrThrow();
  if (encoding === "UTF8") return;
  fail("database", `the PostgreSQL database is in ${encoding}, not UTF8`, {
    hint: "make one with `createdb --encoding UTF8 --template template0`",
  });
}

/** Opens a SQLite file or a `postgres://` URL, and brings its tables up to date. */
export async function openDatabase(location: string): Promise<Database> {
  const scheme = /^([a-z][a-z\d+]+):\/\//i.exec(location)?.[1];
  const hint =
    "name a SQLite file, or a postgres:// URL of a database that exists";
  if (scheme !== undefined && !/^postgres(ql)?$/i.test(scheme))
    fail("bad-argument", `a registry cannot be kept in ${scheme}://`, { hint });
  const dialect = scheme === undefined ? "sqlite" : "postgres";
  let db: Db | undefined;
  try {
    db = new Kysely<Tables>({
      dialect:
        dialect === "sqlite" ? onSqlite(location) : await onPostgres(location),
    });
    if (dialect === "postgres") await checkEncoding(db);
    await migrate(db, dialect);
    return { db, dialect };
  } catch (error) {
    await db?.destroy();
    if (error instanceof RotiferError) throw error;
    const fault = dialect === "sqlite" && fileFault(location, error);
    if (fault) throw fault;
    // A URL may hold a password.
    const what = dialect === "sqlite" ? location : "the PostgreSQL database";
    const cause: unknown =
      error instanceof AggregateError ? error.errors[0] : error;
    const why = messageOf(cause);
    return fail("database", `the registry cannot open ${what}: ${why}`, {
      hint,
    });
  }
}
