/** Runs the built command as a user with a home folder of their own. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import {
  temporaryFolder,
  writeFiles,
} from "../../packages/engine/project.fixture.ts";

export { geneFiles } from "../../packages/engine/project.fixture.ts";

export const ROTIFER = fileURLToPath(
  new URL("../../dist/cli/rotifer.js", import.meta.url),
);

export const ECHO = "export const express = (input) => input;";

/** A process whose output is collected, and which ends with the test. */
export function watchProcess(program, args, options) {
  const child = spawn(program, args, options);
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name]
      .setEncoding("utf8")
      .on("data", (text) => (output[name] += text));
  const ended = once(child, "close").then(([code, signal]) => ({
    code,
    signal,
    ...output,
  }));
  /** Settles once a stream has given something that matches. */
  const printed = async (name, pattern) => {
    while (!pattern.test(output[name])) {
      const early = await Promise.race([
        once(child[name], "data").then(() => undefined),
        ended,
      ]);
      if (early && !pattern.test(output[name]))
        throw new Error(
          `It ended without printing ${pattern}: ${JSON.stringify(early)}`,
        );
    }
    return output[name].match(pattern);
  };
  return { child, ended, printed };
}

/** The environment of a fresh profile, on a machine with no display. */
function freshEnvironment(home) {
  const {
    DISPLAY: _x11,
    WAYLAND_DISPLAY: _wayland,
    NO_COLOR: _colour,
    ...env
  } = process.env;
  return { ...env, HOME: home, USERPROFILE: home, SSH_CONNECTION: "test" };
}

/** With no files, the folder is empty. With any, it is a project. */
export function commandLine(files?) {
  const folder = temporaryFolder();
  const root = join(folder, "project");
  const home = join(folder, "home");
  mkdirSync(root);
  mkdirSync(home);
  if (files) writeFiles(root, { "rotifer.json": {}, ...files });
  const environment = freshEnvironment(home);

  const start = (args, { cwd = root, env = {} } = {}) =>
    watchProcess(process.execPath, [ROTIFER, ...args], {
      cwd,
      env: { ...environment, ...env },
    });
  /** Through util-linux's `script`. All that the terminal shows is in stdout. */
  const startOnTerminal = (words) =>
    watchProcess(
      "script",
      ["-qec", `"$NODE" "$ROTIFER" ${words}`, "/dev/null"],
      {
        cwd: root,
        env: { ...environment, NODE: process.execPath, ROTIFER, NO_COLOR: "1" },
      },
    );
  const run = (args, { stdin = "", ...options } = {}) => {
    const { child, ended } = start(args, options);
    child.stdin.on("error", () => {}).end(stdin);
    return ended;
  };
  /** Parsing all of stdout also proves that it is exactly one value. */
  const json = async (args, options?) => {
    const result = await run([...args, "--json"], options);
    return { ...result, value: JSON.parse(result.stdout) };
  };
  return {
    root,
    home,
    environment,
    start,
    startOnTerminal,
    run,
    json,
    write: (more) => writeFiles(root, more),
  };
}
