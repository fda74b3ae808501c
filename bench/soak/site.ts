/** A project and a home folder, on which the built program is run. */
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { sqlite } from "../../packages/engine/index.ts";
import { sha256 } from "../../packages/engine/runtime/sha256.ts";
import { ROOT } from "../../scripts/programs.js";

/** What Node is started with. */
export type Command = string[];

export function rotifer(...args: string[]): Command {
  return [join(ROOT, "dist/cli/rotifer.js"), ...args, "--json"];
}

/** For what the window does, and no command: through the built library. */
export function operation(name: string, input: object): Command {
  return [join(import.meta.dirname, "operate.js"), name, JSON.stringify(input)];
}

export interface Ending {
  status: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  env?: Record<string, string>;
  /** A program that runs Node, with its own arguments. */
  through?: string[];
  onStart?: (child: ChildProcess) => void;
}

/** By path, the hash of each file. */
export type Files = Record<string, string>;

const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;
const OURS = /(^|\/)\.(rotifer|snapshots)(\/|$)/;
const TEMPORARY = /(^|\/)\.rotifer-tmp-/;

export class Site {
  readonly #outer = realpathSync(mkdtempSync(join(tmpdir(), "rotifer-soak-")));
  /** All that the program writes to. */
  readonly disk = join(this.#outer, "disk");
  readonly root = join(this.disk, "project");
  readonly home = join(this.disk, "home");

  constructor() {
    for (const folder of [this.root, this.home])
      mkdirSync(folder, { recursive: true });
  }

  write(path: string, contents: string | object): void {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(
      join(this.root, path),
      typeof contents === "string" ? contents : JSON.stringify(contents),
    );
  }

  async run(command: Command, options: RunOptions = {}): Promise<Ending> {
    const [program = "", ...args] = [
      ...(options.through ?? []),
      process.execPath,
      ...command,
    ];
    const { home } = this;
    const child = spawn(program, args, {
      cwd: this.root,
      env: { ...process.env, HOME: home, USERPROFILE: home, ...options.env },
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    options.onStart?.(child);
    const [stdout = "", stderr = ""] = await Promise.all([
      ...[child.stdout, child.stderr].flatMap((one) => (one ? text(one) : [])),
      once(child, "exit").then(() => ""),
    ]);
    return { status: child.exitCode, signal: child.signalCode, stdout, stderr };
  }

  async mustRun(command: Command, options?: RunOptions): Promise<string> {
    const { status, stdout, stderr } = await this.run(command, options);
    if (status === 0) return stdout;
    throw new Error(`${command.slice(1, 4).join(" ")}: ${stdout}${stderr}`);
  }

  keep(name: string): void {
    cpSync(this.disk, join(this.#outer, name), { recursive: true });
  }

  /** In the same place, since builds are sealed to their project's path. */
  restore(name: string): void {
    for (const entry of readdirSync(this.disk))
      rmSync(join(this.disk, entry), { recursive: true });
    cpSync(join(this.#outer, name), this.disk, { recursive: true });
  }

  #paths(folder: string): string[] {
    return readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
  }

  /** The user's files and the artifacts, apart from the times and ids in them. */
  files(): Files {
    const paths = this.#paths(this.root)
      .filter((path) => !OURS.test(path) && !TEMPORARY.test(path))
      .sort();
    return Object.fromEntries(
      paths.map((path) => [
        path,
        sha256(readFileSync(join(this.root, path), "latin1").replace(TIME, "")),
      ]),
    );
  }

  leftovers(): string[] {
    return this.#paths(this.disk).filter(
      (path) =>
        TEMPORARY.test(path) || /\.rotifer\/(swap|changes)\//.test(path),
    );
  }

  /** What SQLite finds wrong with the project's database and the registry's. It is shown copies, to mend nothing. */
  damage(): string[] {
    const files = [
      join(this.root, ".rotifer/playground.db"),
      join(this.home, ".rotifer/registry.db"),
    ];
    return files.filter(existsSync).flatMap((file) => {
      const copy = join(mkdtempSync(join(this.#outer, "copy-")), "db");
      for (const part of ["", "-wal", "-journal"])
        if (existsSync(file + part)) cpSync(file + part, copy + part);
      const db = new (sqlite())(copy);
      try {
        const found = String(db.pragma("integrity_check", { simple: true }));
        return found === "ok" ? [] : `${file}: ${found}`;
      } finally {
        db.close();
        rmSync(dirname(copy), { recursive: true });
      }
    });
  }

  close(): void {
    rmSync(this.#outer, { recursive: true, force: true, maxRetries: 5 });
  }
}
