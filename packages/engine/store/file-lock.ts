import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../runtime/failure.ts";
import { BUSY_TIMEOUT_MS, sqlite } from "./sqlite.ts";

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
  const db = new (sqlite())(lockFile, { timeout: 0 });
  try {
    while (!db.inTransaction) {
      try {
        db.exec("BEGIN IMMEDIATE");
      } catch (error) {
        if (codeOf(error) !== "SQLITE_BUSY") throw error;
        await sleep(RETRY_MS, undefined, { signal });
      }
    }
    return await work();
  } finally {
    db.close();
  }
}
