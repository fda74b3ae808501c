/**
 * The copy of a gene from before it was last replaced. There is one for each
 * gene; whatever that pushes out goes to the trash, so no edit is ever lost.
 * Callers hold the store's lock.
 */
import { randomUUID } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
} from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { geneNameProblem } from "../presentation/names.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { copyOfFiles, trashSlot } from "./gene-folders.ts";
import { ARTIFACT_FILE, geneDir } from "./genes.ts";
import { formatJson, parseJsonAs } from "./json-files.ts";
import { resolveInside } from "./paths.ts";
import type { Project } from "./project.ts";
import { readProjectText, writeAtomically } from "./text-files.ts";

export const SNAPSHOTS_DIR = ".snapshots";

export const Snapshot = z.object({
  name: z.string(),
  replacedAt: z.string().describe("An ISO time; empty if it is not known."),
  replacedBy: z.string(),
  replacedVersion: z.string().nullable(),
});
export type Snapshot = z.infer<typeof Snapshot>;

function snapshotsFolder(project: Project): string {
  return resolveInside(project.root, geneDir(project, SNAPSHOTS_DIR));
}

function noteOf(project: Project, name: string): string {
  return join(snapshotsFolder(project), `${name}.json`);
}

function readSnapshot(project: Project, name: string): Snapshot {
  try {
    const file = geneDir(project, `${SNAPSHOTS_DIR}/${name}.json`);
    const text = readProjectText(project.root, file) ?? "";
    return { ...parseJsonAs(Snapshot, { file, text }, ""), name };
  } catch (error) {
    expectedFailure(error);
    return { name, replacedAt: "", replacedBy: "", replacedVersion: null };
  }
}

function snapshotNames(project: Project): string[] {
  const folder = snapshotsFolder(project);
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !geneNameProblem(entry.name))
    .map(({ name }) => name);
}

/** Newest first. */
export function listSnapshots(project: Project): Snapshot[] {
  return snapshotNames(project)
    .map((name) => readSnapshot(project, name))
    .sort((one, other) => other.replacedAt.localeCompare(one.replacedAt));
}

/** Gives the folder that now holds it, relative to the project. */
function moveToTrash(project: Project, folder: string): string {
  const slot = trashSlot(randomUUID());
  const target = resolveInside(project.root, slot);
  mkdirSync(target, { recursive: true });
  renameSync(folder, join(target, basename(folder)));
  return `${slot}/${basename(folder)}`;
}

export function discardSnapshot(project: Project, name: string): void {
  if (!snapshotNames(project).includes(name)) return;
  moveToTrash(project, join(snapshotsFolder(project), name));
  rmSync(noteOf(project, name), { force: true });
}

export function takeSnapshot(
  project: Project,
  note: Omit<Snapshot, "replacedAt">,
): Snapshot {
  const { name } = note;
  const dir = geneDir(project, name);
  const source = resolveInside(project.root, dir);
  const draft = join(snapshotsFolder(project), `.new-${randomUUID()}`);
  const needsArtifact = ARTIFACT_FILE in copyOfFiles(project.root, dir);
  try {
    cpSync(source, draft, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => needsArtifact || path !== join(source, ARTIFACT_FILE),
    });
    return keepAsSnapshot(project, draft, note);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Moves a folder, which is no longer or never was the gene's own, to be its snapshot. */
export function keepAsSnapshot(
  project: Project,
  copy: string,
  note: Omit<Snapshot, "replacedAt">,
): Snapshot {
  const { name } = note;
  const folder = snapshotsFolder(project);
  discardSnapshot(project, name);
  mkdirSync(folder, { recursive: true });
  renameSync(copy, join(folder, name));
  const snapshot = { ...note, replacedAt: new Date().toISOString() };
  // Writing would follow a link that a cloned project had put in their place.
  for (const [path, text] of [
    [noteOf(project, name), formatJson(snapshot)],
    [join(folder, ".gitignore"), "*\n"],
  ] as const) {
    rmSync(path, { force: true });
    writeAtomically(path, text);
  }
  return snapshot;
}

export function renameSnapshot(
  project: Project,
  name: string,
  newName: string,
): void {
  discardSnapshot(project, newName);
  if (!snapshotNames(project).includes(name)) return;
  const folder = snapshotsFolder(project);
  renameSync(join(folder, name), join(folder, newName));
  if (existsSync(noteOf(project, name)))
    renameSync(noteOf(project, name), noteOf(project, newName));
}

export const Restored = Snapshot.omit({ replacedBy: true }).extend({
  restoredTo: z.string(),
  discardedTo: z
    .string()
    .nullable()
    .describe("Where the copy that it replaced is now."),
});

export function restoreSnapshot(
  project: Project,
  name: string,
): z.infer<typeof Restored> {
  const names = snapshotNames(project);
  if (!names.includes(name)) {
    fail("not-found", `there is no snapshot of ${JSON.stringify(name)}`, {
      hint: `a gene has one from when it is replaced until it is rolled back; now ${names.slice(0, 8).join(", ") || "none"} can be`,
    });
  }
  const { replacedAt, replacedVersion } = readSnapshot(project, name);
  const target = join(resolveInside(project.root, project.genesDir), name);
  const discardedTo = existsSync(target) ? moveToTrash(project, target) : null;
  renameSync(join(snapshotsFolder(project), name), target);
  rmSync(noteOf(project, name), { force: true });
  const restoredTo = geneDir(project, name);
  return { name, replacedAt, replacedVersion, restoredTo, discardedTo };
}
