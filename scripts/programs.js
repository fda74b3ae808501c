/** Runs other programs for the set-up scripts, which have no packages to lean on yet. */
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {void}
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: "inherit",
    ...options,
  });
  if (status === 0) return;
  console.error(`\nThis step failed: ${[program, ...args].join(" ")}`);
  if (error) console.error(error.message);
  process.exit(status ?? 1);
}
