/** Loads SQLite, whose binary is made at install time, for one version of Node. */
import type Sqlite from "better-sqlite3";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { codeOf, fail } from "../runtime/failure.ts";

export const BUSY_TIMEOUT_MS = 15_000;
const RETRY_MS = 10;

let loaded: typeof Sqlite | undefined;

function describe({ message }: Error): string {
  if (message.includes("Could not locate the bindings file"))
    return "is missing: npm did not run its install script";
  if (/NODE_MODULE_VERSION|did not self-register/.test(message))
    return `was made for another version of Node than this one, ${process.versions.node}`;
  return `does not load: ${message.split("\n")[0]}`;
}

/** Loaded when first needed: a server lists its tools without it. */
export function sqlite(): typeof Sqlite {
  if (loaded) return loaded;
  const require = createRequire(import.meta.url);
  // `require` has no types.
  const Database = require("better-sqlite3") as typeof Sqlite;
  try {
    // The binary is only loaded with the first database.
    new Database(":memory:").close();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const folder = dirname(require.resolve("better-sqlite3/package.json"));
    fail("no-sqlite", `SQLite's binary ${describe(error)}`, {
      // Unlike `npm rebuild`, this runs whatever npm's policy on install scripts is.
      hint: process.versions.electron
        ? "install the app again"
        : `run \`npm run install\` in ${folder}`,
    });
  }
  return (loaded = Database);
}

/** Switching to WAL is the one step for which SQLite does not wait its turn. */
export function useWriteAheadLog(db: Sqlite.Database): void {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      db.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (codeOf(error) !== "SQLITE_BUSY" || waited > BUSY_TIMEOUT_MS)
        throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
