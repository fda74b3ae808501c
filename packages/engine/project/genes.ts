import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { z } from "zod";
import { geneNameProblem } from "../presentation/names.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import type { SchemaText } from "../runtime/sandbox/jobs.ts";
import { parseJsonAs, type JsonSource } from "./json-files.ts";
import { resolveInside } from "./paths.ts";
import { Phenotype, PHENOTYPE_FILE, withBlankSchemas } from "./phenotype.ts";
import { AGENTS_DIR, ARENA_DIR, type Project } from "./project.ts";
import { readProjectText } from "./text-files.ts";

export const ENTRY_FILES = ["index.ts", "index.js", "index.mjs"];
export const ARTIFACT_FILE = "gene.ir.wasm";
/** A module from another toolchain, as it was given. */
export const MODULE_FILE = "gene.wasm";
export const CARGO_FILE = "Cargo.toml";
export const MAIN_FILE = "src/main.rs";

const PhenotypeFile = z.preprocess(withBlankSchemas, Phenotype);

export interface Gene {
  name: string;
  dir: string;
  phenotype: Phenotype;
  phenotypeSource: JsonSource;
}

/** A file that does not load. The rest of the project works without it. */
export const Problem = z.object({
  path: z.string(),
  message: z.string(),
  geneName: z.string().optional(),
  error: Failure,
});
export type Problem = z.infer<typeof Problem>;

export function geneDir(project: Project, name: string): string {
  return posix.join(project.genesDir, name);
}

/** The folders that hold a phenotype, whether or not it loads. */
function geneNames(project: Project): string[] {
  const folder = resolveInside(project.root, project.genesDir);
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .filter((name) => existsSync(join(folder, name, PHENOTYPE_FILE)))
    .sort();
}

/** Advice for a name that is something in the project, though no gene. */
function adviceOnNamesake(project: Project, name: string): string | undefined {
  if (!/^\w[\w.-]*$/.test(name)) return undefined;
  const has = (path: string): boolean => existsSync(join(project.root, path));
  const dir = geneDir(project, name);
  if (has(dir))
    return `${dir} has no ${PHENOTYPE_FILE} yet; \`rotifer wrap ${name}\` writes one from its code`;
  if (has(`${AGENTS_DIR}/${name}.json`))
    return `${name} is an agent, which \`rotifer agent run ${name}\` runs`;
  if (has(`${ARENA_DIR}/${name}.json`))
    return `${name} is a domain; \`rotifer arena list ${name}\` shows its genes`;
  return undefined;
}

function noSuchGene(project: Project, name: string): never {
  const known = geneNames(project);
  const shown = known.slice(0, 8).join(", ") + (known.length > 8 ? ", …" : "");
  const hint =
    adviceOnNamesake(project, name) ??
    `a gene is a folder in ${project.genesDir}/ with a ${PHENOTYPE_FILE}; this project has ${shown || "none"}`;
  return fail("not-found", `there is no gene named ${JSON.stringify(name)}`, {
    hint,
  });
}

/** The folder of a gene that exists, even if its name or phenotype is bad. */
export function existingGeneDir(project: Project, name: string): string {
  const dir = geneDir(project, name);
  const isFolderName = /^[^./\\\0][^/\\\0]*$/.test(name);
  if (!isFolderName || !existsSync(join(project.root, dir, PHENOTYPE_FILE))) {
    noSuchGene(project, name);
  }
  return dir;
}

export function loadGene(project: Project, name: string): Gene {
  const dir = existingGeneDir(project, name);
  const problem = geneNameProblem(name);
  if (problem) {
    fail("bad-file", `the gene name ${JSON.stringify(name)} ${problem}`, {
      hint: `rename the folder ${dir}`,
    });
  }
  const file = `${dir}/${PHENOTYPE_FILE}`;
  const phenotypeSource = {
    file,
    text: readProjectText(project.root, file) ?? "",
  };
  const phenotype = parseJsonAs(
    PhenotypeFile,
    phenotypeSource,
    'correct that key; the least that a phenotype needs is {"domain": "text.slug", "version": "1.0.0", "inferred": true}',
  );
  return { name, dir, phenotype, phenotypeSource };
}

export function listGenes(project: Project): {
  genes: Gene[];
  problems: Problem[];
} {
  const genes: Gene[] = [];
  const problems: Problem[] = [];
  for (const name of geneNames(project)) {
    try {
      genes.push(loadGene(project, name));
    } catch (thrown) {
      const error = expectedFailure(thrown);
      const path = `${geneDir(project, name)}/${PHENOTYPE_FILE}`;
      problems.push({ path, message: error.message, geneName: name, error });
    }
  }
  return { genes, problems };
}

export function schemaOf(
  { phenotype }: Gene,
  name: "inputSchema" | "outputSchema",
): SchemaText {
  return { name, json: JSON.stringify(phenotype[name]) };
}

/** The files under a folder, apart from dot-files, links, packages and what cargo builds. */
export function listFiles(root: string, dir: string): string[] {
  const entries = readdirSync(resolveInside(root, dir), {
    withFileTypes: true,
  });
  const isCrate = entries.some(({ name }) => name === CARGO_FILE);
  return entries
    .filter(({ name }) => !(isCrate && name === "target"))
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => {
      const path = posix.join(dir, entry.name);
      if (entry.isDirectory()) return listFiles(root, path);
      return entry.isFile() ? [path] : [];
    })
    .sort();
}
