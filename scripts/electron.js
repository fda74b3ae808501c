/**
 * Finds Electron's binary. The package's own entry is never loaded for this,
 * because it downloads the binary with no time limit.
 */
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { hasDisplay } from "../packages/engine/browser/display.js";
import { ROOT } from "./programs.js";

const DOWNLOAD_DEADLINE_MS = 180_000;
const RETRY_AFTER_MS = 24 * 60 * 60 * 1000;

/**
 * @param {string} file
 * @returns {string | undefined}
 */
function readIfThere(file) {
  return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
}

/**
 * @param {string} folder The electron package.
 * @param {string} version
 * @returns {string | undefined}
 */
function installedBinary(folder, version) {
  // The installer writes path.txt last, so an interrupted one leaves none.
  const name = readIfThere(join(folder, "path.txt"));
  const unpacked = readIfThere(join(folder, "dist/version"));
  if (!name || unpacked?.replace(/^v/, "") !== version) return undefined;
  const path = join(folder, "dist", name);
  return existsSync(path) ? path : undefined;
}

/**
 * @param {string} version
 * @param {string} least
 * @returns {boolean}
 */
function isOlder(version, least) {
  return version.localeCompare(least, "en", { numeric: true }) < 0;
}

/**
 * @param {string} folder The electron package.
 * @param {NodeJS.ProcessEnv} env
 * @param {number} deadlineMs
 * @returns {string} What went wrong, if the binary is still missing afterwards.
 */
function download(folder, env, deadlineMs) {
  const seconds = deadlineMs / 1000;
  console.error(`Downloading Electron, for at most ${seconds} s…`);
  const { error } = spawnSync(process.execPath, [join(folder, "install.js")], {
    env,
    stdio: ["ignore", process.stderr, process.stderr],
    timeout: deadlineMs,
    killSignal: "SIGKILL",
  });
  return error && "code" in error && error.code === "ETIMEDOUT"
    ? `Electron's download did not finish in ${seconds} s`
    : "Electron's download failed";
}

/**
 * Gives the binary, downloading it if that can work, or else why there is none
 * that can open a window. After a failed download, none is tried for a day.
 * @param {object} [options]
 * @param {string} [options.root] The checkout.
 * @param {NodeJS.ProcessEnv} [options.env]
 * @param {number} [options.deadlineMs]
 * @returns {{ path: string } | { reason: string }}
 */
export function findElectron({
  root = ROOT,
  env = process.env,
  deadlineMs = DOWNLOAD_DEADLINE_MS,
} = {}) {
  if (!hasDisplay(env)) return { reason: "there is no display" };
  const folder = join(root, "node_modules/electron");
  const manifest = readIfThere(join(folder, "package.json"));
  if (!manifest) return { reason: "the electron package is not installed" };
  /** @type {{ version: string, engines?: { node?: string } }} */
  const { version, engines } = JSON.parse(manifest);
  const installed = installedBinary(folder, version);
  if (installed) return { path: installed };

  if (env.ELECTRON_SKIP_BINARY_DOWNLOAD) {
    return {
      reason:
        "Electron is not downloaded, and ELECTRON_SKIP_BINARY_DOWNLOAD is set",
    };
  }
  const leastNode = engines?.node?.match(/[\d.]+/)?.[0] ?? "0";
  if (isOlder(process.versions.node, leastNode)) {
    return {
      reason: `Electron's installer needs Node ${leastNode} or later, and this is ${process.versions.node}`,
    };
  }

  const mark = join(root, `node_modules/.cache/rotifer/electron-${version}`);
  const retry = "to try again now, run `npx --no install-electron`";
  const failedAt = statSync(mark, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - failedAt < RETRY_AFTER_MS)
    return { reason: `${readIfThere(mark)} earlier; ${retry}` };

  const problem = download(folder, env, deadlineMs);
  const path = installedBinary(folder, version);
  if (path) {
    rmSync(mark, { force: true });
    return { path };
  }
  mkdirSync(dirname(mark), { recursive: true });
  writeFileSync(mark, problem);
  return { reason: `${problem}; ${retry}` };
}
