/** Where a project's database is, and what stands in for it in a project that is read-only. */
import { chmodSync, copyFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeAtomically } from "../project/atomic-write.ts";
import { checkWritable, resolveInside } from "../project/paths.ts";
import { STATE_DIR } from "../project/project.ts";
import { systemFailure, type Failure } from "../runtime/failure.ts";

export const DATABASE_FILE = `${STATE_DIR}/playground.db`;

export function databaseFile(root: string): string {
  return resolveInside(root, DATABASE_FILE);
}

export function whyReadOnly(root: string): Failure | undefined {
  const file = databaseFile(root);
  try {
    checkWritable(dirname(file));
    checkWritable(file);
    return undefined;
  } catch (error) {
    const found = systemFailure(error, DATABASE_FILE);
    if (found?.reason !== "cannot-write") throw error;
    return found;
  }
}

export function prepareFolder(root: string): void {
  mkdirSync(resolveInside(root, STATE_DIR), { recursive: true });
  // Past runs hold the user's data. An adopted project's own list may not name them.
  const ignore = resolveInside(root, `${STATE_DIR}/.gitignore`);
  if (!existsSync(ignore)) writeAtomically(ignore, "*\n", { fsync: false });
}

/** SQLite cannot read a database with a log unless it may write beside it. Gives the copy. */
export function copyDatabase(file: string, folder: string): string {
  const copy = join(folder, "copy.db");
  for (const part of ["", "-wal"].filter((one) => existsSync(file + one))) {
    copyFileSync(file + part, copy + part);
    chmodSync(copy + part, 0o600);
  }
  return copy;
}
