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
import { dirname, join } from "node:path";
import { z } from "zod";
import { geneNameProblem } from "../presentation/names.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { copyOfFiles, trashSlot } from "./gene-folders.ts";
import { ARTIFACT_FILE, geneDir } from "./genes.ts";
import { formatJson, parseJsonAs } from "./json-files.ts";
import { resolveInside } from "./paths.ts";
import type { Project } from "./project.ts";
import { writeAtomically } from "./atomic-write.ts";
import { readProjectText } from "./text-files.ts";
import { changeFiles, type FileChange } from "./file-changes.ts";
import { temporaryPath } from "./temporary.ts";
import type { Workspace } from "./workspace.ts";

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
    const file = `${keptDir(project, name)}.json`;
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

function keptDir(project: Project, name: string): string {
  return geneDir(project, `${SNAPSHOTS_DIR}/${name}`);
}

function placeInTrash(name: string): string {
  return `${trashSlot(randomUUID())}/${name}`;
}

export function discardSnapshot(project: Project, name: string): void {
  if (!snapshotNames(project).includes(name)) return;
  const target = resolveInside(project.root, placeInTrash(name));
  mkdirSync(dirname(target), { recursive: true });
  renameSync(join(snapshotsFolder(project), name), target);
  rmSync(noteOf(project, name), { force: true });
}

export function takeSnapshot(
  project: Project,
  note: Omit<Snapshot, "replacedAt">,
): Snapshot {
  const { name } = note;
  const dir = geneDir(project, name);
  const source = resolveInside(project.root, dir);
  const draft = temporaryPath(snapshotsFolder(project));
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
  const snapshot = { ...note, replacedAt: new Date().toISOString() };
  // Writing would follow a link that a cloned project had put in their place.
  for (const [path, text] of [
    [noteOf(project, name), formatJson(snapshot)],
    [join(folder, ".gitignore"), "*\n"],
  ] as const) {
    rmSync(path, { force: true });
    writeAtomically(path, text);
  }
  // Last, so that what was cut off before this is done again, note and all.
  renameSync(copy, join(folder, name));
  return snapshot;
}

/** One that has the new name is of an earlier gene, and goes to the trash. */
export function snapshotRename(
  project: Project,
  name: string,
  newName: string,
): FileChange[] {
  const names = snapshotNames(project);
  const [from, to] = [keptDir(project, name), keptDir(project, newName)];
  const discard = placeInTrash(newName);
  return [
    ...(names.includes(newName)
      ? [
          { move: to, to: discard },
          { move: `${to}.json`, to: `${discard}.json` },
        ]
      : []),
    ...(names.includes(name)
      ? [
          { move: from, to },
          { move: `${from}.json`, to: `${to}.json` },
        ]
      : []),
  ];
}

export const Restored = Snapshot.omit({ replacedBy: true }).extend({
  restoredTo: z.string(),
  discardedTo: z
    .string()
    .nullable()
    .describe("Where the copy that it replaced is now."),
});

/** `first` is given the snapshot's folder, before anything has changed. */
export function restoreSnapshot(
  workspace: Workspace,
  name: string,
  first: (dir: string) => void,
): z.infer<typeof Restored> {
  const { project } = workspace;
  const names = snapshotNames(project);
  if (!names.includes(name)) {
    fail("not-found", `there is no snapshot of ${JSON.stringify(name)}`, {
      hint: `a gene has one from when it is replaced until it is rolled back; now ${names.slice(0, 8).join(", ") || "none"} can be`,
    });
  }
  const { replacedAt, replacedVersion } = readSnapshot(project, name);
  const kept = keptDir(project, name);
  const restoredTo = geneDir(project, name);
  const isTaken = existsSync(join(project.root, restoredTo));
  const discardedTo = isTaken ? placeInTrash(name) : null;
  first(kept);
  changeFiles(workspace, [
    ...(discardedTo ? [{ move: restoredTo, to: discardedTo }] : []),
    { move: kept, to: restoredTo },
  ]);
  rmSync(noteOf(project, name), { force: true });
  return { name, replacedAt, replacedVersion, restoredTo, discardedTo };
}
