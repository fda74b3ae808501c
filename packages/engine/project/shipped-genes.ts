/** Copies the genes, shared suites and agents that ship into a project. */
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../runtime/assets.ts";
import { DEFAULT_LIMITS } from "../runtime/limits.ts";
import { addGene, copyOfFiles, type GeneFiles } from "./gene-folders.ts";
import { geneDir, listGenes } from "./genes.ts";
import { parseJsonAs, type JsonSource } from "./json-files.ts";
import { Phenotype, PHENOTYPE_FILE } from "./phenotype.ts";
import { ARENA_DIR, type Project } from "./project.ts";
import { writeProjectFile } from "./text-files.ts";

export interface Installed {
  created: string[];
  /** What was there already, and was left as it was. */
  kept: string[];
}

function shippedPath(path = ""): string {
  return join(realpathSync.native(assetPath("genes")), path);
}

export function readShipped(file: string): JsonSource {
  return { file, text: readFileSync(shippedPath(file), "utf8") };
}

export function shippedGenes(): string[] {
  return readdirSync(shippedPath()).filter((name) =>
    existsSync(shippedPath(`${name}/${PHENOTYPE_FILE}`)),
  );
}

/** The shipped genes' folder as a project, to be read and never written. */
export function shippedProject(): Project {
  return {
    root: realpathSync.native(shippedPath()),
    name: "shipped",
    author: undefined,
    genesDir: ".",
    defaultDomain: "general",
    limits: DEFAULT_LIMITS,
    ceilings: DEFAULT_LIMITS,
  };
}

function sharedSuitesOf(project: Project, genes: readonly string[]): string[] {
  const hint = "build the workbench again";
  const domains = genes.map(
    (gene) =>
      parseJsonAs(Phenotype, readShipped(`${gene}/${PHENOTYPE_FILE}`), hint)
        .domain,
  );
  // A shared suite would judge the project's own genes by cases not meant for them.
  const taken = listGenes(project)
    .genes.filter(({ name }) => !genes.includes(name))
    .map(({ phenotype }) => phenotype.domain);
  return [...new Set(domains)]
    .filter((domain) => !taken.includes(domain))
    .map((domain) => `${ARENA_DIR}/${domain}.json`)
    .filter((path) => existsSync(shippedPath(path)));
}

/** Genes come with their domains' shared suites. Nothing is ever overwritten. */
export function installShipped(
  project: Project,
  genes: readonly string[],
  files: readonly string[] = [],
  adapt: (gene: string, shipped: GeneFiles) => GeneFiles = (_, same) => same,
): Installed {
  const installed: Installed = { created: [], kept: [] };
  const unlessThere = (path: string, create: () => void): void => {
    if (existsSync(join(project.root, path)))
      return void installed.kept.push(path);
    create();
    installed.created.push(path);
  };
  for (const gene of genes) {
    unlessThere(geneDir(project, gene), () =>
      addGene(project, gene, adapt(gene, copyOfFiles(shippedPath(), gene))),
    );
  }
  for (const path of [...sharedSuitesOf(project, genes), ...files]) {
    unlessThere(path, () =>
      writeProjectFile(project.root, path, readShipped(path).text),
    );
  }
  return installed;
}

/** Those of the named genes that the project lacks, and that ship. */
export function installableGenes(
  project: Project,
  names: readonly string[],
): string[] {
  return shippedGenes().filter(
    (name) =>
      names.includes(name) &&
      !existsSync(join(project.root, geneDir(project, name))),
  );
}
