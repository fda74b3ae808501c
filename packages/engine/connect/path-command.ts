/** The packed app's `rotifer`, in a folder that a terminal searches. */
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  unlinkSync,
} from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../project/atomic-write.ts";
import { codeOf, fail } from "../runtime/failure.ts";
import { asAdministrator } from "./as-administrator.ts";
import { localAppData, type Machine } from "./clients.ts";
import { relayOf, writeRelay, type Installed } from "./relay.ts";

export const PathCommand = z.object({
  path: z.string(),
  state: z
    .enum(["absent", "added", "taken"])
    .describe("taken: another program's file is there."),
  warning: z
    .string()
    .nullable()
    .describe("Why typing `rotifer` may not start this one."),
});
export type PathCommand = z.infer<typeof PathCommand>;

const BATCH_MARK =
  "@rem Rotifer Workbench wrote this file, and may write it again.";

/** Each system has this folder on the PATH as it comes, so no profile is edited. */
function commandPath(machine: Machine): string {
  if (machine.platform === "darwin") return "/usr/local/bin/rotifer";
  return machine.platform === "win32"
    ? join(localAppData(machine), "Microsoft/WindowsApps/rotifer.cmd")
    : join(machine.home, ".local/bin/rotifer");
}

function stateOf(installed: Installed, path: string): PathCommand["state"] {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (!found) return "absent";
  const isOurs = found.isSymbolicLink()
    ? readlinkSync(path) === relayOf(installed)?.path
    : path.endsWith(".cmd") &&
      found.isFile() &&
      readFileSync(path, "latin1").startsWith(BATCH_MARK);
  return isOurs ? "added" : "taken";
}

function warningOf({ platform, env }: Machine, path: string): string | null {
  // An app that the Dock starts has no terminal's PATH to judge by.
  if (platform === "darwin" || env.PATH === undefined) return null;
  const isWindows = platform === "win32";
  const names = isWindows ? ["rotifer.exe", "rotifer.cmd"] : ["rotifer"];
  const first = env.PATH.split(isWindows ? ";" : ":")
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((file) => existsSync(file));
  if (first === path) return null;
  return first === undefined
    ? `${dirname(path)} is not on your PATH. Sign in again, and if it is still missing, add it.`
    : `${first} is found first on your PATH. Remove it to use this one.`;
}

/** Null unless this is the packed app. */
export function pathCommandOf(installed: Installed): PathCommand | null {
  if (installed.launcher.installation?.().kind !== "app") return null;
  const path = commandPath(installed.machine);
  const state = stateOf(installed, path);
  const warning = state === "added" ? warningOf(installed.machine, path) : null;
  return { path, state, warning };
}

function requirePathCommand(installed: Installed): PathCommand {
  return (
    pathCommandOf(installed) ??
    fail("bad-argument", "only the desktop app puts its command on the PATH", {
      hint: "npm does that for a package, and `npm link` for a checkout",
    })
  );
}

/** cmd reads a batch file in the console's code page, so the user's name stays in a variable. */
function batchFile(machine: Machine, command: string): string {
  const top = localAppData(machine);
  const isBelow = command.startsWith(top + sep);
  const rest = isBelow ? command.slice(top.length) : command;
  if (/[^ -~]/.test(rest)) {
    fail("bad-argument", `a batch file cannot name ${command}`, {
      hint: `add ${dirname(command)} to your PATH yourself`,
    });
  }
  const named = (isBelow ? "%LOCALAPPDATA%" : "") + rest.replaceAll("%", "%%");
  return `${BATCH_MARK}\r\n@"${named}" %*\r\n`;
}

/** On macOS, the folder usually belongs to root. */
async function changeFolder(
  { platform }: Machine,
  change: () => void,
  sameChange: string[][],
): Promise<void> {
  try {
    change();
  } catch (error) {
    const isDenied = codeOf(error) === "EACCES";
    if (platform !== "darwin" || !isDenied) throw error;
    await asAdministrator(sameChange);
  }
}

export async function addToPath(installed: Installed): Promise<PathCommand> {
  const { machine, launcher } = installed;
  const { path, state } = requirePathCommand(installed);
  if (state === "taken") {
    fail(
      "already-exists",
      `${path} is another program's, and was left as it is`,
      {
        hint: "remove or rename it, then try again; for Rotifer's own command, uninstall its package with npm",
      },
    );
  }
  writeRelay(installed);
  const relay = relayOf(installed)?.path;
  const app = launcher.installation?.();
  if (relay === undefined && app?.kind === "app") {
    writeAtomically(path, batchFile(machine, app.command));
  } else if (relay !== undefined && state === "absent") {
    // Neither way replaces a file that has appeared meanwhile.
    const link = (): void => {
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(relay, path);
    };
    await changeFolder(machine, link, [
      ["/bin/mkdir", "-p", dirname(path)],
      ["/bin/ln", "-s", relay, path],
    ]);
  }
  return requirePathCommand(installed);
}

/** Another program's file stays. */
export async function removeFromPath(
  installed: Installed,
): Promise<PathCommand> {
  const { path, state } = requirePathCommand(installed);
  if (state === "added")
    await changeFolder(installed.machine, () => unlinkSync(path), [
      ["/bin/rm", path],
    ]);
  return requirePathCommand(installed);
}
