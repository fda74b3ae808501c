/**
 * Puts a gene's new folder in place, all or nothing. Replacing one takes two
 * renames; if the process dies between them, the next to open the project puts
 * the old one back.
 */
import { existsSync, lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { GeneFiles } from "../project/gene-folders.ts";
import { geneDir } from "../project/genes.ts";
import { formatJson, parseJsonAs } from "../project/json-files.ts";
import { GeneName } from "../project/names.ts";
import { resolveInside } from "../project/paths.ts";
import { STATE_DIR, type Project } from "../project/project.ts";
import { keepAsSnapshot, type Snapshot } from "../project/snapshots.ts";
import { writeAtomically } from "../project/atomic-write.ts";
import { readProjectText } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";

const STAGE = `${STATE_DIR}/swap`;
const NOTE = `${STAGE}/note.json`;

const Note = z.object({
  name: GeneName,
  replacedBy: z.string(),
  replacedVersion: z.string().nullable(),
});

function folderOf(project: Project, name: string): string {
  return join(resolveInside(project.root, project.genesDir), name);
}

/** Brings a swap to one of its two ends, from wherever it has got to. */
function settle(project: Project): Snapshot | null {
  const stage = resolveInside(project.root, STAGE);
  // A link that came with a cloned project must not have its target emptied.
  if (!stage.endsWith(join(STAGE))) {
    fail("bad-file", `${STAGE} is a link`, { hint: "remove it" });
  }
  const old = join(stage, "old");
  let snapshot: Snapshot | null = null;
  if (existsSync(old)) {
    const note = parseJsonAs(
      Note,
      { file: NOTE, text: readProjectText(project.root, NOTE) ?? "" },
      `move ${STAGE}/old back among the genes if you want it, and remove ${STAGE}`,
    );
    const target = folderOf(project, note.name);
    if (existsSync(target)) snapshot = keepAsSnapshot(project, old, note);
    else renameSync(old, target);
  }
  rmSync(stage, { recursive: true, force: true });
  return snapshot;
}

export function recoverFromSwap({
  project,
  store,
}: Pick<Workspace, "project" | "store">): void {
  if (existsSync(join(project.root, STAGE)) && store.isKept)
    store.exclusively(() => settle(project));
}

/**
 * Gives the snapshot of what was there, if anything was. The caller holds the
 * store's lock. `lastly` runs once nothing is left that is likely to fail.
 */
export function swapIn(
  project: Project,
  files: GeneFiles,
  note: z.infer<typeof Note>,
  lastly: () => void = () => {},
): Snapshot | null {
  const target = folderOf(project, note.name);
  const present = lstatSync(target, { throwIfNoEntry: false });
  if (present && !present.isDirectory()) {
    fail(
      "already-exists",
      `${geneDir(project, note.name)} is a link or a file, of which no snapshot can be kept`,
      { hint: "move it away, or choose another name" },
    );
  }
  settle(project);
  const stage = resolveInside(project.root, STAGE);
  try {
    for (const [path, contents] of Object.entries(files))
      writeAtomically(join(stage, "new", path), contents);
    writeAtomically(join(stage, "note.json"), formatJson(note));
    mkdirSync(join(target, ".."), { recursive: true });
    lastly();
    if (present) renameSync(target, join(stage, "old"));
    renameSync(join(stage, "new"), target);
  } catch (error) {
    settle(project);
    throw error;
  }
  return settle(project);
}
