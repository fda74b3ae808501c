/** Writes operations' genes into a project. A gene that someone edited is never written over. */
import { existsSync } from "node:fs";
import { z } from "zod";
import { addGene } from "../project/gene-folders.ts";
import { geneDir } from "../project/genes.ts";
import { parseJson } from "../project/json-files.ts";
import { resolveInside } from "../project/paths.ts";
import { PHENOTYPE_FILE } from "../project/phenotype.ts";
import type { Project } from "../project/project.ts";
import { readProjectText } from "../project/text-files.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { objectOf, type JsonObject } from "../runtime/json.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { CODE_FILES, type OperationGene } from "./gene-files.ts";
import { changeFiles } from "../project/file-changes.ts";
import type { Workspace } from "../project/workspace.ts";

export const ImportStatus = z.enum(["added", "refreshed", "unchanged", "kept"]);
export type ImportStatus = z.infer<typeof ImportStatus>;

function phenotypeIn(root: string, dir: string): JsonObject | undefined {
  const file = `${dir}/${PHENOTYPE_FILE}`;
  try {
    const text = readProjectText(root, file) ?? "{}";
    return objectOf(parseJson({ file, text }));
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}

/** Those of the files that an import can write which are there. */
function codeIn(root: string, dir: string): Record<string, string> {
  return Object.fromEntries(
    CODE_FILES.flatMap((file) => {
      const text = readProjectText(root, `${dir}/${file}`);
      return text === undefined ? [] : [[file, text]];
    }),
  );
}

/** What importing it would do. Fails if its name is that of a gene with another job. */
export function importStatusOf(
  project: Project,
  gene: OperationGene,
): ImportStatus {
  const { root } = project;
  const dir = geneDir(project, gene.name);
  if (!existsSync(resolveInside(root, dir))) return "added";
  const phenotype = phenotypeIn(root, dir);
  // It is being edited, and does not load just now.
  if (!phenotype) return "kept";
  const { method, path, operation, fingerprint } = objectOf(phenotype.api);
  const { origin } = gene;
  const isSameRoute = method === origin.method && path === origin.path;
  const isOurs = phenotype.domain === gene.domain && operation === undefined;
  if (!isSameRoute && !isOurs) {
    fail(
      "already-exists",
      `${dir} exists, and does not call ${origin.method} ${origin.path}`,
      {
        hint: "rename or delete that gene, or give this API another name",
      },
    );
  }
  const code = codeIn(root, dir);
  if (fingerprintOf(phenotype, code) !== fingerprint) return "kept";
  // Reading a phenotype drops its comments, so that the fingerprint misses them.
  if (hasComments(root, dir)) return "kept";
  return fingerprint === gene.fingerprint ? "unchanged" : "refreshed";
}

function hasComments(root: string, dir: string): boolean {
  try {
    JSON.parse(readProjectText(root, `${dir}/${PHENOTYPE_FILE}`) ?? "");
    return false;
  } catch {
    return true;
  }
}

/** Its suite, its recordings and any other file of the user's stay as they are. */
export function importGene(
  workspace: Workspace,
  gene: OperationGene,
): ImportStatus {
  const { project } = workspace;
  const status = importStatusOf(project, gene);
  const dir = geneDir(project, gene.name);
  if (status === "added") addGene(project, gene.name, gene.files);
  if (status === "refreshed") {
    changeFiles(workspace, [
      ...CODE_FILES.filter((file) => !(file in gene.files)).map((file) => ({
        remove: `${dir}/${file}`,
      })),
      ...Object.entries(gene.files).map(([file, contents]) => ({
        save: `${dir}/${file}`,
        contents,
      })),
    ]);
  }
  return status;
}
