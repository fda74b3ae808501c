/** Opens the built workbench: in Electron if it will start, else in a browser. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "./programs.js";

/** An Electron that fails later than this had started, and is not replaced. */
const START_UP_MS = 30_000;

const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/**
 * Runs a program to its end, passing on the signals that this process gets.
 * @param {string} program
 * @param {string[]} args
 * @returns {Promise<{ code: number, problem?: string }>} A program that the user stopped has no problem.
 */
function supervise(program, args) {
  // Editors built on Electron set this, which would make ours a plain Node.
  const { ELECTRON_RUN_AS_NODE: _unset, ...env } = process.env;
  let wasStopped = false;
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    wasStopped = true;
    // On Windows the console tells the child itself, and `kill` is abrupt.
    if (process.platform !== "win32") child.kill(signal);
  };
  // First, or a signal just after the start would end this process and leave the child.
  for (const signal of SIGNALS) process.on(signal, forward);
  const child = spawn(program, args, { cwd: ROOT, env, stdio: "inherit" });
  return new Promise((resolve) => {
    child.on("error", ({ message }) => resolve({ code: 1, problem: message }));
    child.on("exit", (code, signal) => {
      if (wasStopped || code === 0) resolve({ code: 0 });
      else resolve({ code: code ?? 1, problem: signal ?? `exit code ${code}` });
    });
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, forward);
  });
}

/**
 * @param {string} reason
 * @param {string[]} flags
 * @returns {Promise<number>}
 */
async function serveToBrowser(reason, flags) {
  console.error(`Using the browser instead of Electron: ${reason}.`);
  const command = join(ROOT, "dist/cli/rotifer.js");
  return (await supervise(process.execPath, [command, "ui", ...flags])).code;
}

/**
 * @param {object} options
 * @param {{ path: string } | { reason: string }} options.electron
 * @param {string} [options.folder] The project to open.
 * @param {string[]} options.uiFlags For `rotifer ui`.
 * @returns {Promise<number>} The exit code.
 */
export async function launch({ electron, folder, uiFlags }) {
  const flags = folder ? ["--project", folder, ...uiFlags] : uiFlags;
  if ("reason" in electron) return serveToBrowser(electron.reason, flags);

  const startedAt = performance.now();
  const { code, problem } = await supervise(electron.path, [
    join(ROOT, "apps/desktop"),
    ...(folder ? [folder] : []),
  ]);
  if (!problem || performance.now() - startedAt > START_UP_MS) return code;
  return serveToBrowser(`Electron failed to start (${problem})`, flags);
}
