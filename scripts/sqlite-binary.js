/**
 * npm is told not to run better-sqlite3's install script, because the copy for
 * Electron needs none, and would ask for a C++ compiler. The copy for Node does.
 * Its binary is kept for the user's next clone, or next `npm ci`.
 */
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "./programs.js";
import { runQuietly } from "./quiet-step.js";

const PACKAGE = join(ROOT, "node_modules/better-sqlite3");
const BINARY = join(PACKAGE, "build/Release/better_sqlite3.node");

/**
 * Asks another process, since a wrong binary can crash the one that loads it.
 * @returns {boolean}
 */
function opens() {
  const query = `new (require("better-sqlite3"))(":memory:").exec("SELECT 1")`;
  return spawnSync(process.execPath, ["-e", query], { cwd: ROOT }).status === 0;
}

/** @returns {string} */
function keptBinary() {
  /** @type {{ version: string }} */
  const { version } = JSON.parse(
    readFileSync(join(PACKAGE, "package.json"), "utf8"),
  );
  const { platform, arch, versions, env } = process;
  return join(
    env.XDG_CACHE_HOME || join(homedir(), ".cache"),
    "rotifer-workbench",
    `better-sqlite3-${version}-abi${versions.modules}-${platform}-${arch}.node`,
  );
}

/**
 * No other process sees half a copy, or a change in a binary that it has loaded.
 * @param {string} from
 * @param {string} to
 * @returns {void}
 */
function copyWhole(from, to) {
  const partial = `${to}.${randomUUID()}`;
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, partial);
  renameSync(partial, to);
}

/** @returns {Promise<boolean>} Whether SQLite now runs on this Node. */
export async function installSqlite() {
  if (opens()) return true;
  const kept = keptBinary();
  if (existsSync(kept)) {
    copyWhole(kept, BINARY);
    if (opens()) return true;
  }

  console.error(
    `Installing SQLite for Node ${process.versions.node} (about a minute, if it must be compiled)…`,
  );
  const isInstalled = await runQuietly("npm", ["run", "install"], {
    cwd: PACKAGE,
    env: { ...process.env, JOBS: "max" },
    advice:
      "SQLite's binary could not be downloaded or compiled. Compiling it needs Python, make and a C++ compiler.",
  });
  if (!isInstalled) return false;
  if (!opens()) {
    console.error(
      `SQLite was built for another Node than ${process.execPath}. Check npm's settings "nodedir" and "target".`,
    );
    return false;
  }
  try {
    copyWhole(BINARY, kept);
  } catch {
    // With a read-only home, the next clone compiles its own.
  }
  return true;
}
