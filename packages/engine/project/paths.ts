import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  realpathSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fail } from "../runtime/failure.ts";
import { pathWithin } from "../runtime/path-steps.ts";

/** The folder, and then each one above it. */
export function* foldersUpFrom(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* foldersUpFrom(dirname(folder));
}

/** Follows the links in as much of the path as exists. */
export function realPath(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false }))
    return realpathSync.native(path);
  const parent = dirname(path);
  return parent === path ? path : join(realPath(parent), basename(path));
}

/**
 * The real path of a file of the project. A cloned project can hold links to
 * anywhere, so every read and write goes through here.
 */
export function resolveInside(root: string, path: string): string {
  const real = realPath(resolve(root, path));
  if (pathWithin(root, real) === undefined) {
    fail("outside-project", `${path} leads outside the project`, {
      hint: "use a file inside the project, not a link or a path that leaves it",
    });
  }
  return real;
}

/** The path if it exists, or else the first folder above it that does. */
export function nearestExisting(path: string): string {
  return [...foldersUpFrom(path)].find(existsSync) ?? path;
}

/** Throws what the system would, if this could not be written or made. */
export function checkWritable(path: string): void {
  accessSync(nearestExisting(path), constants.W_OK);
}

export function isReadOnly(path: string): boolean {
  try {
    checkWritable(path);
    return false;
  } catch {
    return true;
  }
}
