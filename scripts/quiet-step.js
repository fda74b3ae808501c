/** Steps of the set-up, which may run side by side, and say little unless they fail. */
import { spawn } from "node:child_process";
import { ROOT } from "./programs.js";

/**
 * Runs a program. If it fails, shows all that it wrote, and then `advice`.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions & { advice?: string }} [options]
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export function runQuietly(program, args, { advice, ...options } = {}) {
  const command = [program, ...args].join(" ");
  /** @type {import("node:child_process").SpawnOptions} */
  const setting = { cwd: ROOT, stdio: ["ignore", "pipe", "pipe"], ...options };
  // On Windows, npm is a batch file, which only a shell can start.
  const child =
    program === "npm" && process.platform === "win32"
      ? spawn(command, { ...setting, shell: true })
      : spawn(program, args, setting);
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding("utf8").on("data", (text) => (output += text));
  child.on("error", ({ message }) => (output += `${message}\n`));
  return new Promise((resolve) =>
    child.on("close", (status) => {
      if (status !== 0) {
        console.error(`${output}\nThis step failed: ${command}`);
        if (advice) console.error(advice);
      }
      resolve(status === 0);
    }),
  );
}
