import type { Database, Statement, Transaction } from "better-sqlite3";
import { createHmac, randomBytes } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { makeScratchFolder } from "../project/temporary.ts";
import { readSealKey, SEAL_KEY_BYTES, type User } from "../project/user.ts";
import {
  failure,
  isOfStorage,
  RotiferError,
  toFailure,
  type Failure,
} from "../runtime/failure.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import {
  findDamage,
  findLogDamage,
  identityOf,
  isDamage,
  setAside,
} from "./damage.ts";
import {
  copyDatabase,
  DATABASE_FILE,
  databaseFile,
  prepareFolder,
  whyReadOnly,
} from "./location.ts";
import { checkNotNewer, checkVersion, migrate, VERSION } from "./migrations.ts";
import { BUSY_TIMEOUT_MS, sqlite, useWriteAheadLog } from "./sqlite.ts";

/** SQLite's name for a database that is gone when it is closed. */
const TEMPORARY = "";

interface Connection {
  db: Database;
  /** The project's own file. Absent if that is read-only, and a stand-in is open. */
  own?: { file: string; identity: bigint | undefined };
  /** The folder of a stand-in that is a copy. */
  scratch?: string;
}

/** A project's database, opened when first needed. Many processes share it. */
export class Store {
  readonly #root: string;
  readonly #user: User;
  readonly #statements = new Map<string, Statement>();
  /** By message, so that one which nobody collects is held once. */
  readonly #notices = new Map<string, Failure>();
  #connection: Connection | undefined;
  #transaction: Transaction<(work: () => unknown) => unknown> | undefined;
  #sealKey: Buffer | undefined;

  constructor(root: string, user: User) {
    this.#root = root;
    this.#user = user;
  }

  get #open(): Connection {
    if (this.#connection) return this.#connection;
    const readOnly = whyReadOnly(this.#root);
    const open = readOnly ? this.#openStandIn(readOnly) : this.#openOwn();
    return (this.#connection = open);
  }

  /** Leaves what it opened in `#connection`, even if that turns out to be of no use. */
  #connect(path: string, rest: Omit<Connection, "db">): Connection {
    const db = new (sqlite())(path, { timeout: BUSY_TIMEOUT_MS });
    if (rest.own) rest.own.identity = identityOf(path);
    this.#connection = { db, ...rest };
    db.pragma("trusted_schema = OFF");
    checkNotNewer(db);
    useWriteAheadLog(db);
    db.pragma("synchronous = NORMAL");
    db.pragma("foreign_keys = ON");
    migrate(db);
    return this.#connection;
  }

  #openOwn(isNew = false): Connection {
    prepareFolder(this.#root);
    const file = databaseFile(this.#root);
    const own = { file, identity: identityOf(file) };
    let damage = findLogDamage(file);
    try {
      if (damage === undefined) return this.#connect(file, { own });
    } catch (error) {
      if (isNew || !isDamage(error)) {
        this.close();
        throw error;
      }
      damage = error.message;
    }
    this.#setAside(own, damage);
    return this.#openOwn(true);
  }

  #openStandIn(readOnly: Failure): Connection {
    this.#notify({
      ...readOnly,
      hint: "genes run and are ranked all the same, but runs and results are not kept",
    });
    const file = databaseFile(this.#root);
    if (!existsSync(file)) return this.#connect(TEMPORARY, {});
    let scratch: string | undefined;
    try {
      scratch = makeScratchFolder();
      return this.#connect(copyDatabase(file, scratch), { scratch });
    } catch (error) {
      this.close();
      if (scratch) rmSync(scratch, { recursive: true, force: true });
      if (error instanceof RotiferError) throw error;
      this.#notify({
        ...toFailure(error),
        hint: `${DATABASE_FILE} could not be read, so past runs are not shown`,
      });
      return this.#connect(TEMPORARY, {});
    }
  }

  #setAside(own: NonNullable<Connection["own"]>, damage: string): Failure {
    const folder = setAside(own.file, own.identity, () => this.close());
    const place = folder && pathWithin(this.#root, folder);
    const found = failure(
      "database",
      `${DATABASE_FILE} was damaged (${damage}), and has been set aside${place ? ` in ${place}` : ""}`,
      {
        hint: "a new one takes its place: genes are measured again, and past runs stay in the old one",
      },
    );
    this.#notify(found);
    return found;
  }

  #notify(notice: Failure): void {
    this.#notices.set(notice.message, notice);
  }

  /** What went wrong without stopping any work, since this was last asked. */
  takeNotices(): Failure[] {
    const notices = [...this.#notices.values()];
    this.#notices.clear();
    return notices;
  }

  /** After a failure of the database: sets it aside if it is damaged, and gives the failure to report. */
  explain(found: Failure): Failure {
    const { db, own } = this.#connection ?? {};
    if (found.reason !== "database" || !db || !own || db.inTransaction)
      return found;
    try {
      const damage = findDamage(db);
      return damage === undefined ? found : this.#setAside(own, damage);
    } catch {
      return found;
    }
  }

  /** For a record of work that is done, whose result must reach the user even if it cannot be kept. */
  ifAble(record: () => void): void {
    try {
      record();
    } catch (error) {
      const found = toFailure(error);
      if (!isOfStorage(found)) throw error;
      this.explain(found);
      const message = `the run is not in the history, since ${found.message}`;
      this.#notify({ ...found, message });
    }
  }

  /** False in a read-only project, where what is stored lasts only as long as the process. */
  get isKept(): boolean {
    return this.#open.own !== undefined;
  }

  /** For a change that is of no use unless it lasts. */
  checkKept(): void {
    const readOnly = whyReadOnly(this.#root);
    if (readOnly) throw new RotiferError(readOnly);
  }

  /** Lets go of a file that was deleted or set aside, and of a stand-in that is no longer needed. */
  followFile(): void {
    const { db, own } = this.#connection ?? {};
    if (!db || db.inTransaction) return;
    if (own ? identityOf(own.file) !== own.identity : !whyReadOnly(this.#root))
      this.close();
  }

  /** A prepared statement. `Row` restates what the SQL selects. */
  sql<Row = unknown>(text: string): Statement<unknown[], Row> {
    let statement = this.#statements.get(text);
    if (!statement)
      this.#statements.set(text, (statement = this.#open.db.prepare(text)));
    return statement as Statement<unknown[], Row>;
  }

  /** Holds the write lock, which also orders file edits across processes. */
  exclusively<T>(work: () => T): T {
    // Making one takes as long as a small write, so one serves all work.
    this.#transaction ??= this.#open.db.transaction((task: () => unknown) => {
      // A newer version may have migrated it since it was opened.
      checkVersion(Number(this.sql(VERSION).pluck().get()));
      return task();
    });
    // It gives what the work gives.
    return this.#transaction.immediate(work) as T;
  }

  /**
   * Proves that this user stored something. A database that came with a cloned
   * project can claim any build or score; without the seal it is ignored.
   */
  seal(...parts: string[]): string {
    this.#sealKey ??= this.#findSealKey();
    return createHmac("sha256", this.#sealKey)
      .update(parts.join("\0"))
      .digest("base64");
  }

  #findSealKey(): Buffer {
    try {
      return readSealKey(this.#user);
    } catch (error) {
      const found = toFailure(error);
      if (found.reason !== "cannot-write") throw error;
      this.#notify({
        ...found,
        hint: "until it can be, each command builds and measures anew, and sees no past runs",
      });
      return randomBytes(SEAL_KEY_BYTES);
    }
  }

  /**
   * Rewrites the database and empties its log, so that neither holds a trace of
   * deleted rows. False if another process went on reading from the log.
   */
  purge(): boolean {
    const { db } = this.#open;
    db.exec("VACUUM");
    return db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  }

  /** Differs after any write, by this process or another. */
  revision(): string {
    this.followFile();
    const query =
      "SELECT data_version || ':' || total_changes() FROM pragma_data_version";
    return `${this.#open.own?.identity}:${String(this.sql(query).pluck().get())}`;
  }

  close(): void {
    const { db, scratch } = this.#connection ?? {};
    db?.close();
    if (scratch) rmSync(scratch, { recursive: true, force: true });
    this.#connection = undefined;
    this.#transaction = undefined;
    this.#statements.clear();
  }
}
