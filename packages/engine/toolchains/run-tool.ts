/** The one place where an external tool is started. */
import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Workspace } from "../project/workspace.ts";
import {
  endGroupOnExit,
  killTree,
  OWN_GROUP,
} from "../running/process-group.ts";
import {
  cancelled,
  fail,
  failure,
  RotiferError,
  type Failure,
} from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import { searchPath, type Tool } from "./find-tool.ts";
import { requireTrust } from "./trust.ts";
import { makeScratchFolder } from "../project/temporary.ts";

export type ToolPlace = Pick<Workspace, "project" | "user" | "signal">;

const DEADLINE_MS = 600_000;
const MOST_OUTPUT_MIB = 64;
const LINES_SHOWN = 12;

/** What toolchains need. The rest may hold secrets, which a build could put into its module. */
const PASSED_ON =
  /^(HOME|USER|LANG|LC_\w+|TE?MP(DIR)?|XDG_\w+|(CARGO|RUST|WASI_|SSL_CERT_|NIX_|SCCACHE_|CC_|CFLAGS|AR_)\w*|CC|AR|SDKROOT|DEVELOPER_DIR|LD_LIBRARY_PATH|SSH_AUTH_SOCK|(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|PATHEXT|USERPROFILE|(LOCAL)?APPDATA|PROGRAM(DATA|FILES.*)|LIB|INCLUDE)$/i;

export interface ToolOutcome {
  succeeded: boolean;
  stdout: string;
  stderr: string;
}

function environmentFor({ path, isScript }: Tool): NodeJS.ProcessEnv {
  const folders = [...searchPath(), ...(isScript ? [] : [dirname(path)])];
  return {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => PASSED_ON.test(name)),
    ),
    PATH: folders.filter((folder) => isAbsolute(folder)).join(delimiter),
    NO_COLOR: "1",
    // Under Electron, this is what makes its binary behave as Node.
    ELECTRON_RUN_AS_NODE: "1",
  };
}

/**
 * Runs a tool with no shell, and leaves nothing of it running. It starts at the
 * project's top, so that no settings in a gene's folder can steer it.
 */
export async function runTool(
  place: ToolPlace,
  tool: Tool,
  args: readonly string[],
  { deadlineMs = DEADLINE_MS } = {},
): Promise<ToolOutcome> {
  const { signal, project } = place;
  requireTrust(place, tool.name);
  signal?.throwIfAborted();
  const child = spawn(
    tool.isScript ? process.execPath : tool.path,
    tool.isScript ? [tool.path, ...args] : args,
    {
      cwd: project.root,
      env: environmentFor(tool),
      stdio: ["ignore", "pipe", "pipe"],
      ...OWN_GROUP,
    },
  );

  let stopped: Failure | undefined;
  const stop = (why: Failure): void => {
    stopped ??= why;
    killTree(child);
  };
  const giveUp = (what: string): void =>
    stop(
      failure("tool-failed", `${tool.name} ${what}`, {
        hint: `run ${tool.name} yourself to see why, then try again`,
      }),
    );
  const cancel = (): void => stop(cancelled());
  signal?.addEventListener("abort", cancel);
  const deadline = setTimeout(
    () => giveUp(`did not end within ${deadlineMs / 1000} s`),
    deadlineMs,
  );

  const written = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      if (written[name].length < MOST_OUTPUT_MIB * MIB) written[name] += text;
      else giveUp(`printed more than ${MOST_OUTPUT_MIB} MiB`);
    });
  }
  child.on("error", ({ message }) => giveUp(`did not start: ${message}`));
  endGroupOnExit(child);
  const status = await new Promise((resolve) => child.on("close", resolve));
  clearTimeout(deadline);
  signal?.removeEventListener("abort", cancel);
  if (stopped) throw new RotiferError(stopped);
  return { succeeded: status === 0, ...written };
}

/** Fails with the tool's last words, less any stack trace of its own. */
export function toolFailed(
  { name }: Tool,
  { stderr, stdout }: ToolOutcome,
  hint: string,
): never {
  const lines = (stderr.trim() || stdout.trim())
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "" && !/^\s+at /.test(line));
  const said = lines.slice(-LINES_SHOWN).join("\n").slice(-2000);
  return fail("tool-failed", `${name} failed${said && `: ${said}`}`, { hint });
}

/** What a tool prints, if it succeeds. */
export async function askTool(
  place: ToolPlace,
  tool: Tool,
  args: readonly string[],
  hint: string,
): Promise<string> {
  const outcome = await runTool(place, tool, args);
  return outcome.succeeded ? outcome.stdout : toolFailed(tool, outcome, hint);
}

/** `work` gets the paths of files in a folder that is removed afterwards. */
export async function inScratchFolder<T>(
  work: (pathOf: (name: string) => string) => Promise<T>,
): Promise<T> {
  const folder = makeScratchFolder();
  try {
    return await work((name) => join(folder, name));
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
