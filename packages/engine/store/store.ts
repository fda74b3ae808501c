import type { Database, Statement, Transaction } from "better-sqlite3";
import { createHmac } from "node:crypto";
import { migrate } from "./migrations.ts";
import { sqlite } from "./sqlite.ts";

export const BUSY_TIMEOUT_MS = 15_000;
const RETRY_MS = 10;

export interface StoreSetting {
  /** Prepares the folder, and gives the path of the database in it. */
  locate(): string;
  sealKey(): Buffer;
}

/** Switching to WAL is the one step for which SQLite does not wait its turn. */
export function useWriteAheadLog(db: Database): void {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      db.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      const isBusy =
        error instanceof sqlite().SqliteError && error.code === "SQLITE_BUSY";
      if (!isBusy || waited > BUSY_TIMEOUT_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** A project's database, opened when first needed. Many processes share it. */
export class Store {
  readonly #setting: StoreSetting;
  readonly #statements = new Map<string, Statement>();
  #opened: Database | undefined;
  #transaction: Transaction<(work: () => unknown) => unknown> | undefined;
  #sealKey: Buffer | undefined;

  constructor(setting: StoreSetting) {
    this.#setting = setting;
  }

  get #db(): Database {
    if (this.#opened) return this.#opened;
    const db = new (sqlite())(this.#setting.locate(), {
      timeout: BUSY_TIMEOUT_MS,
    });
    try {
      useWriteAheadLog(db);
      db.pragma("synchronous = NORMAL");
      db.pragma("foreign_keys = ON");
      db.pragma("trusted_schema = OFF");
      migrate(db);
    } catch (error) {
      db.close();
      throw error;
    }
    return (this.#opened = db);
  }

  /** A prepared statement. `Row` restates what the SQL selects. */
  sql<Row = unknown>(text: string): Statement<unknown[], Row> {
    let statement = this.#statements.get(text);
    if (!statement)
      this.#statements.set(text, (statement = this.#db.prepare(text)));
    return statement as Statement<unknown[], Row>;
  }

  /** Holds the write lock, which also orders file edits across processes. */
  exclusively<T>(work: () => T): T {
    // Making one takes as long as a small write, so one serves all work.
    this.#transaction ??= this.#db.transaction((task: () => unknown) => task());
    // It gives what the work gives.
    return this.#transaction.immediate(work) as T;
  }

  /**
   * Proves that this user stored something. A database that came with a cloned
   * project can claim any build or score; without the seal it is ignored.
   */
  seal(...parts: string[]): string {
    this.#sealKey ??= this.#setting.sealKey();
    return createHmac("sha256", this.#sealKey)
      .update(parts.join("\0"))
      .digest("base64");
  }

  /**
   * Rewrites the database and empties its log, so that neither holds a trace of
   * deleted rows. False if another process went on reading from the log.
   */
  purge(): boolean {
    this.#db.exec("VACUUM");
    return this.#db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  }

  /** Differs after any write, by this process or another. */
  revision(): string {
    const query =
      "SELECT data_version || ':' || total_changes() FROM pragma_data_version";
    return String(this.sql(query).pluck().get());
  }

  close(): void {
    this.#opened?.close();
    this.#opened = undefined;
    this.#transaction = undefined;
    this.#statements.clear();
  }
}
