import { setTimeout as sleep } from "node:timers/promises";
import { sqlite } from "./sqlite.ts";
import { BUSY_TIMEOUT_MS } from "./store.ts";

/**
 * Does work that no other process does under the same lock file at once. The
 * lock is SQLite's, which the system takes back from a process that dies.
 */
export function withFileLock<T>(lockFile: string, work: () => T): T {
  const db = new (sqlite())(lockFile, { timeout: BUSY_TIMEOUT_MS });
  try {
    return db.transaction(work).immediate();
  } finally {
    db.close();
  }
}

const RETRY_MS = 25;

/** The same lock, for work that takes a while. Waiting for it blocks nothing else. */
export async function whileHoldingLock<T>(
  lockFile: string,
  signal: AbortSignal | undefined,
  work: () => T | Promise<T>,
): Promise<T> {
  const Database = sqlite();
  const db = new Database(lockFile, { timeout: 0 });
  try {
    while (!db.inTransaction) {
      try {
        db.exec("BEGIN IMMEDIATE");
      } catch (error) {
        const isBusy =
          error instanceof Database.SqliteError && error.code === "SQLITE_BUSY";
        if (!isBusy) throw error;
        await sleep(RETRY_MS, undefined, { signal });
      }
    }
    return await work();
  } finally {
    db.close();
  }
}
