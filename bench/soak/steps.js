/**
 * Loaded ahead of the program that is to be killed. It reports each step that
 * changes the disk as a byte on descriptor 3. With DIE_AT_STEP, it kills the
 * process just before that step, or halfway through it if it writes a file.
 * With ONLY_ENTRIES, a step is only what changes the entries of a folder.
 */
import fs from "node:fs";
import { createRequire, syncBuiltinESMExports } from "node:module";
import { isMainThread } from "node:worker_threads";

const REPORTS = 3;
const FILE_STEPS = ["renameSync", "rmSync", "cpSync", "linkSync"];
const last = Number(process.env.DIE_AT_STEP);
let steps = 0;

/**
 * @param {object} owner
 * @param {string} name
 * @param {(original: Function, args: unknown[]) => void} [partly]
 */
function count(owner, name, partly) {
  const original = /** @type {Function} */ (Reflect.get(owner, name));
  /** @this {unknown} @param {unknown[]} args */
  function counted(...args) {
    fs.writeSync(REPORTS, ".");
    if (++steps === last) {
      partly?.(original, args);
      process.kill(process.pid, "SIGKILL");
    }
    return /** @type {unknown} */ (Reflect.apply(original, this, args));
  }
  Reflect.set(owner, name, counted);
}

function countWrites() {
  count(fs, "writeFileSync", (write, [path, contents, options]) => {
    const bytes = Buffer.from(/** @type {string} */ (contents));
    Reflect.apply(write, fs, [
      path,
      bytes.subarray(0, bytes.length / 2),
      options,
    ]);
  });
  /** @type {typeof import("better-sqlite3")} */
  const Database = createRequire(import.meta.url)("better-sqlite3");
  const statement = new Database(":memory:").prepare("SELECT 1");
  count(/** @type {object} */ (Object.getPrototypeOf(statement)), "run");
}

if (isMainThread) {
  for (const name of FILE_STEPS) count(fs, name);
  if (!process.env.ONLY_ENTRIES) countWrites();
  syncBuiltinESMExports();
}
