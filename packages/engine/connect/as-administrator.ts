import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { fail } from "../runtime/failure.ts";
import { shellWord } from "./relay-scripts.ts";

/** The commands arrive as an argument, so AppleScript reads none of them as code. */
const SCRIPT = `on run argv
do shell script (item 1 of argv) with administrator privileges
end run`;

const USER_CANCELLED = "(-128)";

/** Runs each command in turn, after macOS has asked for an administrator's password. */
export async function asAdministrator(
  commands: string[][],
  osascript = "/usr/bin/osascript",
): Promise<void> {
  const line = commands
    .map((words) => words.map(shellWord).join(" "))
    .join(" && ");
  try {
    await promisify(execFile)(osascript, ["-e", SCRIPT, line]);
  } catch (error) {
    // `execFile` adds this to its errors.
    const { stderr = "" } = error as { stderr?: string };
    const why = stderr.includes(USER_CANCELLED)
      ? "no password was given"
      : stderr.trim();
    fail("file-system", `this needs an administrator's rights: ${why}`, {
      hint: `try again, or run this with sudo: ${line}`,
    });
  }
}
