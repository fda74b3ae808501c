/** Telling that a SQLite file is damaged, and setting it aside. Nothing is ever deleted. */
import type { Database } from "better-sqlite3";
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readSync,
  renameSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { codeOf } from "../runtime/failure.ts";
import { withFileLock } from "./file-lock.ts";

export const DAMAGED_DIR = "damaged";

const LOG_HEADER_BYTES = 32;
/** The last bit tells the byte order of the log's checksums. */
const LOG_MAGIC = [0x377f0682, 0x377f0683];

export function isDamage(error: unknown): error is Error {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}

/** Differs once another file has taken the name. Undefined if there is none. */
export function identityOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}

/** Reads all of the database. Gives the first thing that is wrong with it. */
export function findDamage(db: Database): string | undefined {
  try {
    const found = String(db.pragma("integrity_check(1)", { simple: true }));
    return found === "ok" ? undefined : found.split("\n").at(-1);
  } catch (error) {
    if (!isDamage(error)) throw error;
    return error.message;
  }
}

/** What SQLite would answer by throwing the log away, with the latest writes in it. */
export function findLogDamage(file: string): string | undefined {
  const header = Buffer.alloc(LOG_HEADER_BYTES);
  try {
    // Closing the database itself would drop this process's locks. The log has none.
    const log = openSync(`${file}-wal`, "r");
    const length = readSync(log, header);
    closeSync(log);
    if (length < LOG_HEADER_BYTES) return undefined;
  } catch {
    return undefined;
  }
  if (statSync(file, { throwIfNoEntry: false })?.size === 0)
    return "it is empty, and its log is not";
  return LOG_MAGIC.includes(header.readUInt32BE())
    ? undefined
    : "its log has no valid header";
}

/**
 * Moves a database and its log to a new folder beside it, and gives that.
 * Undefined if it is no longer the file of this `identity`: another process
 * was faster, and the one there now is sound.
 */
export function setAside(
  file: string,
  identity: bigint | undefined,
  close: () => void = () => {},
): string | undefined {
  // Windows moves no open file. Elsewhere, closing first would merge the log into the damage.
  if (process.platform === "win32") close();
  try {
    const damaged = join(dirname(file), DAMAGED_DIR);
    mkdirSync(damaged, { recursive: true, mode: 0o700 });
    return withFileLock(join(damaged, ".lock"), () => {
      if (identityOf(file) !== identity) return undefined;
      const day = new Date().toISOString().slice(0, 10);
      const folder = mkdtempSync(join(damaged, `${day}-`));
      // The database goes last, or a new one would take the log for its own.
      for (const part of ["-wal", "-shm", "-journal", ""]) {
        if (existsSync(file + part))
          renameSync(file + part, join(folder, basename(file) + part));
      }
      return folder;
    });
  } finally {
    close();
  }
}
