/** Genes whose code the workbench wrote, and the user has not changed. */
import {
  copyOfFiles,
  STARTER_SOURCES,
  type GeneFiles,
} from "../project/gene-folders.ts";
import type { Gene } from "../project/genes.ts";
import type { Project } from "../project/project.ts";
import { shippedGenes, shippedProject } from "../project/shipped-genes.ts";

/** Git may have changed the ends of lines. */
function codeOf(files: GeneFiles): string {
  const code = Object.entries(files)
    .filter(([path]) => /\.[cm]?[jt]sx?$/.test(path))
    .map(([path, text]) => [
      path,
      Buffer.from(text).toString().replaceAll("\r\n", "\n"),
    ]);
  return JSON.stringify(code);
}

export function isUntouched({ root }: Project, { name, dir }: Gene): boolean {
  const given: GeneFiles[] = STARTER_SOURCES.map((source) => ({
    "index.ts": source,
  }));
  if (shippedGenes().includes(name))
    given.push(copyOfFiles(shippedProject().root, name));
  return given.map(codeOf).includes(codeOf(copyOfFiles(root, dir)));
}
