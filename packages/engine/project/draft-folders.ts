/**
 * A draft is of little use without the rest of its gene. So while a gene has
 * one, a copy of its folder is kept too, in case the folder is deleted.
 */
import { sum } from "d3-array";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { z } from "zod";
import { MIB } from "../runtime/limits.ts";
import { sha256 } from "../runtime/sha256.ts";
import { listDrafts } from "./drafts.ts";
import { ARTIFACT_FILE, geneDir, listFiles } from "./genes.ts";
import { PHENOTYPE_FILE } from "./phenotype.ts";
import { readProjectBytes, writeProjectFile } from "./text-files.ts";
import { readUserFile, writeUserFile } from "./user.ts";
import type { Workspace } from "./workspace.ts";

const MOST_FILES = 500;
const MOST_BYTES = 8 * MIB;

const Copy = z.array(z.object({ path: z.string(), base64: z.string() }));

type Place = Pick<Workspace, "user" | "project">;

function folderFor({ project }: Place): string {
  return join("draft-folders", sha256(project.root));
}

/** Each is named by a hash of its gene's folder, then one of the state of its files. */
function copiesIn(place: Place): string[] {
  const folder = join(place.user.stateDir, folderFor(place));
  return existsSync(folder) ? readdirSync(folder) : [];
}

function copyOf(place: Place, dir: string): string | undefined {
  return copiesIn(place).find((name) => name.startsWith(sha256(dir)));
}

function isWhole({ project }: Place, dir: string): boolean {
  return existsSync(join(project.root, dir, PHENOTYPE_FILE));
}

/** Gives the name of the copy to keep, if there is one. */
function updateCopy(place: Place, dir: string): string | undefined {
  if (!isWhole(place, dir)) return copyOf(place, dir);
  const { root } = place.project;
  const files = listFiles(root, dir)
    .filter((path) => path !== `${dir}/${ARTIFACT_FILE}`)
    .map((path) => {
      const { size, ctimeMs } = statSync(join(root, path));
      return { path, size, ctimeMs };
    });
  const bytes = sum(files, ({ size }) => size);
  if (files.length > MOST_FILES || bytes > MOST_BYTES) return undefined;
  const name = `${sha256(dir)}-${sha256(JSON.stringify(files))}.json`;
  if (copiesIn(place).includes(name)) return name;
  const copy = files.map(({ path }) => ({
    path,
    base64: readProjectBytes(root, path)?.toString("base64") ?? "",
  }));
  writeUserFile(place.user, join(folderFor(place), name), copy);
  return name;
}

/** Copies the genes that have drafts, and forgets the others. */
export function keepDraftFolders(place: Place): void {
  const { user, project } = place;
  const dirs = listDrafts(user, project.root).flatMap(({ path }) => {
    const [name = ""] = posix.relative(project.genesDir, path).split("/");
    return name.startsWith(".") ? [] : geneDir(project, name);
  });
  try {
    const kept = [...new Set(dirs)].map((dir) => updateCopy(place, dir));
    for (const name of copiesIn(place))
      if (!kept.includes(name))
        rmSync(join(user.stateDir, folderFor(place), name), { force: true });
  } catch {
    // A folder that is being deleted right now must not fail a save.
  }
}

/** Puts back what a deleted gene's folder lacks. It overwrites nothing. */
export function recoverFolder(place: Place, dir: string): string[] {
  const name = isWhole(place, dir) ? undefined : copyOf(place, dir);
  if (name === undefined) return [];
  const { root } = place.project;
  const missing = (
    readUserFile(place.user, join(folderFor(place), name), Copy) ?? []
  ).filter(({ path }) => !existsSync(join(root, path)));
  for (const { path, base64 } of missing)
    writeProjectFile(root, path, Buffer.from(base64, "base64"));
  return missing.map(({ path }) => path);
}
