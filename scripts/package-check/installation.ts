/** A user with a Node, its own npm, and a global prefix in a temporary folder. */
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { ROOT } from "../programs.js";

const INSTALL =
  "npm install --global --install-links --allow-scripts=better-sqlite3";

/** These only catch a hang. */
export const COMMAND_DEADLINE_MS = 300_000;
const INSTALL_DEADLINE_MS = 1_800_000;

/** What `npm run` has set, which would lead the user's npm back to the checkout. */
const FROM_NPM_RUN =
  /^(NODE$|INIT_CWD$|npm_(?!config_)|npm_config_(\w+_prefix|node_gyp)$)/;

const run = promisify(execFile);

export class Installation {
  readonly node: string;
  readonly name: string;
  readonly major: number;
  readonly folder: string;
  /** Where the command keeps the user's project. The space is on purpose. */
  readonly project: string;
  readonly packageFolder: string;
  /** For the installed commands. */
  readonly env: Record<string, string>;
  readonly #npm: string;
  readonly #npmEnv: NodeJS.ProcessEnv;

  constructor(scratch: string, node: string, npm?: string) {
    this.node = node;
    this.#npm = npm ?? join(dirname(node), "npm");
    this.folder = mkdtempSync(join(scratch, "user-"));
    this.project = join(this.folder, "my genes");
    const prefix = join(this.folder, "prefix");
    this.packageFolder = join(prefix, "lib/node_modules/rotifer-workbench");
    const HOME = join(this.folder, "home");
    mkdirSync(HOME);
    const PATH = [
      join(prefix, "bin"),
      dirname(node),
      ...(process.env.PATH ?? "")
        .split(delimiter)
        .filter((folder) => !folder.includes("node_modules")),
    ].join(delimiter);
    this.env = { HOME, PATH };

    const nodeHome = dirname(dirname(node));
    const hasHeaders = existsSync(join(nodeHome, "include/node/node.h"));
    this.#npmEnv = {
      ...Object.fromEntries(
        Object.entries(process.env).filter(([key]) => !FROM_NPM_RUN.test(key)),
      ),
      PATH,
      npm_config_prefix: prefix,
      // Else node-gyp downloads them, or takes another Node's from .npmrc.
      ...(hasHeaders && { npm_config_nodedir: nodeHome }),
    };

    const ask = (...args: string[]): string =>
      execFileSync(node, args, { encoding: "utf8", cwd: scratch }).trim();
    const version = ask("--print", "process.versions.node");
    this.major = parseInt(version);
    this.name = `Node ${version}, npm ${ask(this.#npm, "--version")}`;
  }

  async install(source: string[]): Promise<void> {
    for (const page of ["README.md", "docs/install.md"])
      assert.ok(
        readFileSync(join(ROOT, page), "utf8").includes(INSTALL),
        `${page} does not give the command that is checked: ${INSTALL}`,
      );
    const { stderr } = await run(
      this.node,
      [this.#npm, ...INSTALL.split(" ").slice(1), ...source],
      { cwd: this.folder, env: this.#npmEnv, timeout: INSTALL_DEADLINE_MS },
    );
    assert.doesNotMatch(stderr, /EBADENGINE/);
  }

  /** Gives what a command prints, in the project unless told otherwise. */
  async output(
    program: string,
    args: string[],
    cwd = this.project,
  ): Promise<string> {
    const options = { cwd, env: this.env, timeout: COMMAND_DEADLINE_MS };
    return (await run(program, args, options)).stdout;
  }
}
