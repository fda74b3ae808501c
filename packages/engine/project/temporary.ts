/**
 * Files and folders that exist only while a process works on them. Each is
 * named for its process, so what a killed one leaves is known, and is removed
 * by the next that works in the same place.
 */
import { randomBytes } from "node:crypto";
import { lstatSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";

const NAME = /^\.rotifer-tmp-(?<host>\w{8})-(?<pid>\d+)-\w{12}$/;

/** The process of another machine or container cannot be asked after. */
const LONGEST_WORK_MS = 86_400_000;

/** So that writing many files into a folder lists it only once. */
let lastSwept: string | undefined;

function thisHost(): string {
  return sha256(hostname()).slice(0, 8);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    // It is another user's.
    return codeOf(error) === "EPERM";
  }
}

function sweep(folder: string): void {
  for (const name of readdirSync(folder)) {
    const maker = NAME.exec(name)?.groups;
    if (!maker) continue;
    const path = join(folder, name);
    try {
      if (
        (maker.host === thisHost() && !isRunning(Number(maker.pid))) ||
        Date.now() - lstatSync(path).mtimeMs > LONGEST_WORK_MS
      )
        rmSync(path, { recursive: true, force: true });
    } catch {
      // It has just gone, or is not ours to remove.
    }
  }
}

/** A free name in a folder, which is made if need be. Its dot hides it from every listing of ours. */
export function temporaryPath(folder: string): string {
  mkdirSync(folder, { recursive: true });
  if (folder !== lastSwept) sweep((lastSwept = folder));
  const unique = randomBytes(6).toString("hex");
  return join(folder, `.rotifer-tmp-${thisHost()}-${process.pid}-${unique}`);
}

/** A new folder among the system's temporary files, which only the user can read. */
export function makeScratchFolder(): string {
  const folder = temporaryPath(tmpdir());
  mkdirSync(folder, { mode: 0o700 });
  return folder;
}
