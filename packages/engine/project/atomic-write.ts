import {
  chmodSync,
  chownSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { RotiferError, systemFailure } from "../runtime/failure.ts";
import { realPath } from "./paths.ts";
import { temporaryPath } from "./temporary.ts";

interface WriteOptions {
  /** Without it, a file keeps its mode. */
  mode?: number;
  /** False for what can be made again, and is not worth waiting for the disk. */
  fsync?: boolean;
}

/** The system's own error would name a temporary file, or none. */
export function failToWrite(error: unknown, file: string): never {
  const found = systemFailure(error, file);
  throw found ? new RotiferError(found) : error;
}

/** Writes a new file that is fit to take the place of `target`. */
export function writeSuccessor(
  draft: string,
  target: string,
  contents: string | Uint8Array,
  options: WriteOptions = {},
): void {
  const old = statSync(target, { throwIfNoEntry: false });
  const { mode = old?.mode, fsync = true } = options;
  // Unlike one `writeSync`, this does not take a short write to a full disk for a whole one.
  writeFileSync(draft, contents, { flag: "wx", mode, flush: fsync });
  try {
    if (mode !== undefined) chmodSync(draft, mode);
    if (old) chownSync(draft, old.uid, old.gid);
  } catch {
    // Only root can give a file away, and some file systems have no modes.
  }
}

/** A reader sees the old contents or the new, never a part of either. A link is written through. */
export function writeAtomically(
  absolute: string,
  contents: string | Uint8Array,
  options: WriteOptions = {},
): void {
  let draft: string | undefined;
  try {
    const target = realPath(absolute);
    draft = temporaryPath(dirname(target));
    writeSuccessor(draft, target, contents, options);
    renameSync(draft, target);
  } catch (error) {
    if (draft) rmSync(draft, { force: true });
    failToWrite(error, absolute);
  }
}
