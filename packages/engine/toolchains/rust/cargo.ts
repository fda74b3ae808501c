/** Builds the crate in a gene's folder for WASI. */
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { isUnchanged, stamp, type Stamp } from "../../compiler/stamps.ts";
import { CARGO_FILE, type Gene } from "../../project/genes.ts";
import { isInstalled } from "../../project/installed.ts";
import { oneAtATime } from "../../project/one-at-a-time.ts";
import { resolveInside } from "../../project/paths.ts";
import { writeAtomically } from "../../project/atomic-write.ts";
import type { Workspace } from "../../project/workspace.ts";
import { fail, RotiferError } from "../../runtime/failure.ts";
import { pathWithin } from "../../runtime/path-steps.ts";
import {
  findProgram,
  requireTool,
  searchPath,
  TOOLS,
  type Tool,
} from "../find-tool.ts";
import { askTool, runTool, toolFailed } from "../run-tool.ts";
import { compileErrors } from "./cargo-errors.ts";
import { readDepInfo, readMessages, type Message } from "./cargo-messages.ts";

/** Rust 1.78 renamed the target. */
const TARGETS = ["wasm32-wasip1", "wasm32-wasi"];

/** Each gene has a folder here, since cargo would confuse two crates of one name. */
const BUILD_DIR = ".rotifer/cargo";

const Sources = z.array(
  z.tuple([z.literal("contents"), z.string(), z.string()]),
);

async function findTarget(workspace: Workspace, cargo: Tool): Promise<string> {
  const missing = (what: string): never =>
    fail("tool-missing", `cargo is installed, but ${what} is not`, {
      hint: TOOLS.cargo.install,
    });
  const rustc =
    findProgram("rustc", [...searchPath(), dirname(cargo.path)]) ??
    missing("rustc");
  const { install } = TOOLS.cargo;
  const sysroot = await askTool(
    workspace,
    rustc,
    ["--print", "sysroot"],
    install,
  );
  return (
    TARGETS.find((target) =>
      existsSync(join(sysroot.trim(), "lib/rustlib", target)),
    ) ?? missing("Rust's target wasm32-wasip1")
  );
}

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/**
 * What the last build in this folder read. cargo goes by times alone, and would
 * miss an older file put back, as by a rollback; so then the folder is emptied.
 */
function earlierSources(note: string): string[] {
  let sources: Stamp[] = [];
  try {
    sources = Sources.parse(JSON.parse(readFileSync(note, "utf8")));
  } catch {
    // Nothing is known of what the folder holds.
  }
  const wentBack = (source: Stamp): boolean =>
    !isUnchanged(source) && modifiedAt(source[1]) <= modifiedAt(note);
  if (sources.length === 0 || sources.some(wentBack))
    rmSync(dirname(note), { recursive: true, force: true });
  return sources.map(([, path]) => path);
}

function findModule(messages: Message[], manifest: string): string | undefined {
  const modules = messages
    .filter(({ manifest_path }) => manifest_path === manifest)
    .flatMap(({ filenames }) => filenames)
    .filter((name) => name.endsWith(".wasm"));
  return modules.length === 1 ? modules[0] : undefined;
}

/**
 * `noteSource` gets each file that the build depends on, whether it succeeds or
 * not, with its stamp from before the build where that is known.
 */
export async function buildCrate(
  workspace: Workspace,
  gene: Gene,
  noteSource: (source: Stamp) => void,
): Promise<Uint8Array> {
  const { project, user } = workspace;
  const { root } = project;
  const crate = resolveInside(root, gene.dir);
  const manifest = join(crate, CARGO_FILE);
  if (isInstalled(root, gene)) {
    fail("untrusted", `${gene.name} was installed, so cargo is not run on it`, {
      hint: "trusting a project does not cover what is installed into it; read the crate, build it yourself, and use `rotifer compile --wasm`",
    });
  }
  const cargo = requireTool(workspace, "cargo");
  const target = await findTarget(workspace, cargo);
  const folder = resolveInside(root, `${BUILD_DIR}/${gene.name}`);
  const note = join(folder, "sources.json");
  const sources = new Map<string, Stamp>();
  const addSource = (path: string): void => {
    if (!sources.has(path)) sources.set(path, stamp("contents", path));
  };
  const earlier = earlierSources(note);
  [manifest, ...earlier].forEach(addSource);

  workspace.onProgress({ label: `cargo: ${gene.name}`, done: 0, total: 0 });
  // The last match wins. Without these, a panic's message would hold this machine's paths.
  const flags = [`${user.home}=~`, `${root}=.`].map(
    (change) => `--remap-path-prefix=${change}`,
  );
  // Each uses every core, and has a time limit.
  const outcome = await oneAtATime("cargo", workspace.signal, () =>
    runTool(workspace, cargo, [
      ...["build", "--release", "--message-format", "json"],
      ...["--manifest-path", manifest, "--target", target],
      ...["--target-dir", folder],
      ...["--config", `target.${target}.rustflags=${JSON.stringify(flags)}`],
    ]),
  );

  const messages = readMessages(outcome.stdout);
  const errors = compileErrors(root, crate, messages);
  const module = outcome.succeeded ? findModule(messages, manifest) : undefined;
  const read = [
    ...messages.flatMap((one) => [one.manifest_path, one.target.src_path]),
    ...errors.flatMap(({ location }) =>
      location ? join(root, location.file) : [],
    ),
    ...(module
      ? readDepInfo(readFileSync(module.replace(/wasm$/, "d"), "utf8"))
      : earlier),
  ].filter((path) => pathWithin(folder, path) === undefined);
  // cargo itself writes the lock file.
  const lock = join(crate, "Cargo.lock");
  sources.delete(lock);
  const wanted = new Set([manifest, lock, ...read]);
  wanted.forEach(addSource);
  const stamps = [...sources.values()].filter(([, path]) => wanted.has(path));
  writeAtomically(note, JSON.stringify(stamps), { fsync: false });
  stamps.forEach(noteSource);

  const [first, ...others] = errors;
  if (first) throw new RotiferError({ ...first, others });
  if (!outcome.succeeded) {
    const stderr = outcome.stderr.slice(
      Math.max(0, outcome.stderr.search(/^error/m)),
    );
    toolFailed(
      cargo,
      { ...outcome, stderr },
      `check ${gene.dir}/${CARGO_FILE}, and that cargo can fetch its dependencies`,
    );
  }
  if (module) return readFileSync(module);
  return fail(
    "build-failed",
    `${gene.dir}/${CARGO_FILE} does not build exactly one module`,
    {
      hint: 'give the crate one src/main.rs, or else crate-type = ["cdylib"] and an express',
    },
  );
}
