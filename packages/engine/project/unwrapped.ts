import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expectedFailure } from "../runtime/failure.ts";
import { ENTRY_FILES, geneDir } from "./genes.ts";
import { resolveInside } from "./paths.ts";
import { PHENOTYPE_FILE } from "./phenotype.ts";
import type { Project } from "./project.ts";
import { readProjectText } from "./text-files.ts";

const EXPORT = /\bexport\s+(async\s+function|function|const)\s+express\b/;

function exportsExpress(root: string, path: string): boolean {
  try {
    return EXPORT.test(readProjectText(root, path) ?? "");
  } catch (thrown) {
    // A file that cannot be read is no sign of a gene.
    expectedFailure(thrown);
    return false;
  }
}

/** The folders with a gene's code and no phenotype. One that only holds shared code is not among them. */
export function listUnwrapped(
  project: Project,
): { name: string; dir: string }[] {
  const { root, genesDir } = project;
  const folder = resolveInside(root, genesDir);
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .filter((name) => !existsSync(join(folder, name, PHENOTYPE_FILE)))
    .sort()
    .map((name) => ({ name, dir: geneDir(project, name) }))
    .filter(({ dir }) =>
      ENTRY_FILES.some((file) => exportsExpress(root, `${dir}/${file}`)),
    );
}
