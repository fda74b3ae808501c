/**
 * Changes to several files that belong together. All new contents go to the
 * disk first, then a list of the renames that are left. If the process dies
 * after that, the next to open the project finishes the list.
 */
import { existsSync, lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { fail } from "../runtime/failure.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import { sha256 } from "../runtime/sha256.ts";
import {
  failToWrite,
  writeAtomically,
  writeSuccessor,
} from "./atomic-write.ts";
import { checkWritable, resolveInside } from "./paths.ts";
import { STATE_DIR } from "./project.ts";
import { bytesToSave, readProjectBytes } from "./text-files.ts";
import type { Workspace } from "./workspace.ts";

/** Paths are relative to the project. A move takes a link as a link, and replaces nothing. */
export type FileChange = (
  | { save: string; contents: string | Uint8Array }
  | { move: string; to: string }
  | { remove: string }
) & {
  /** The later changes are unsafe without it: if an edit after a kill rules it out, they are dropped too. */
  isNeeded?: boolean;
};

type Place = Pick<Workspace, "project" | "store">;

const STAGE = `${STATE_DIR}/changes`;
const LIST = `${STAGE}/list`;

interface Rename {
  from: string;
  to: string;
  /** The hash of the file at one end, without which it has been edited since and is left alone. */
  expects?: [path: string, hash: string | null];
  isNeeded?: boolean;
}

/** The last step is not resolved, so that a link is moved as a link. */
function entryAt(root: string, path: string): string {
  return join(resolveInside(root, posix.dirname(path)), posix.basename(path));
}

function isThere(root: string, path: string): boolean {
  return !!lstatSync(entryAt(root, path), { throwIfNoEntry: false });
}

function hashOf(root: string, path: string): string | null {
  const bytes = readProjectBytes(root, path);
  return bytes ? sha256(bytes) : null;
}

function prepare(root: string, change: FileChange, staged: string): Rename {
  if ("move" in change) return { from: change.move, to: change.to };
  if ("remove" in change) {
    const from = change.remove;
    return { from, to: staged, expects: [from, hashOf(root, from)] };
  }
  const { save, contents } = change;
  const target = resolveInside(root, save);
  const to = pathWithin(root, target) ?? save;
  const bytes =
    typeof contents === "string" ? bytesToSave(root, save, contents) : contents;
  try {
    writeSuccessor(join(root, staged), target, bytes);
  } catch (error) {
    failToWrite(error, target);
  }
  return { from: staged, to, expects: [to, hashOf(root, to)] };
}

/** Skips what is done already. Gives the needed file that was in the way, if that stopped it. */
function carryOut(root: string, renames: Rename[]): string | undefined {
  for (const { from, to, expects, isNeeded } of renames) {
    if (!isThere(root, from)) continue;
    const isDue = expects
      ? hashOf(root, expects[0]) === expects[1]
      : !isThere(root, to);
    if (!isDue && isNeeded) return to;
    if (!isDue) continue;
    mkdirSync(dirname(entryAt(root, to)), { recursive: true });
    renameSync(entryAt(root, from), entryAt(root, to));
  }
  return undefined;
}

function stageOf(root: string): string {
  const stage = resolveInside(root, STAGE);
  // A link that came with a cloned project must not have its target emptied.
  if (!stage.endsWith(join(STAGE)))
    fail("bad-file", `${STAGE} is a link`, { hint: "remove it" });
  return stage;
}

function clearStage(root: string): void {
  // First, since a list without the files that it removed would remove them again.
  rmSync(join(stageOf(root), "list"), { force: true });
  rmSync(stageOf(root), { recursive: true, force: true });
}

/** Finishes the changes of a process that died. */
export function finishChanges({ project: { root }, store }: Place): void {
  if (!existsSync(join(root, STAGE)) || !store.isKept) return;
  store.exclusively(() => {
    const [seal, list = ""] = String(readProjectBytes(root, LIST)).split("\n");
    try {
      // The seal shows that `changeFiles` wrote it, and that it came with no clone.
      if (seal === store.seal(root, list))
        carryOut(root, JSON.parse(list) as Rename[]);
    } finally {
      clearStage(root);
    }
  });
}

/** Makes all of the changes, in order, or on a full disk none. */
export function changeFiles(place: Place, changes: FileChange[]): void {
  const { root } = place.project;
  place.store.exclusively(() => {
    place.store.checkKept();
    finishChanges(place);
    mkdirSync(stageOf(root), { recursive: true });
    try {
      const renames = changes.map((change, n) => ({
        ...prepare(root, change, `${STAGE}/${n}`),
        isNeeded: change.isNeeded,
      }));
      for (const { from, to } of renames)
        for (const path of [from, to])
          checkWritable(dirname(entryAt(root, path)));
      const list = JSON.stringify(renames);
      const seal = place.store.seal(root, list);
      writeAtomically(join(root, LIST), `${seal}\n${list}`);
      const obstacle = carryOut(root, renames);
      if (obstacle) {
        fail("changed-on-disk", `${obstacle} has changed on disk`, {
          hint: "look at it, and try again",
        });
      }
    } finally {
      clearStage(root);
    }
  });
}
