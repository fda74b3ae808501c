/** From a gene's JavaScript or skill to its module. Nothing is written or recorded here. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { declaredNames } from "../project/declared-access.ts";
import { ENTRY_FILES, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, RotiferError } from "../runtime/failure.ts";
import { DEFAULT_CASE_FUEL, DEFAULT_LIMITS } from "../runtime/limits.ts";
import { sha256 } from "../runtime/sha256.ts";
import { bundleSkill, findSkill, skillPath } from "../skills/bundle-skill.ts";
import { bundleGene, type Bundle } from "./bundle.ts";
import { SourceReader } from "./source-reader.ts";

/** Fixed, so that whether a gene compiles does not depend on its project. */
const LOAD_LIMITS = { ...DEFAULT_LIMITS, fuel: DEFAULT_CASE_FUEL };

/** The gene's source file, relative to the project, if it has one. */
export function findEntry(
  root: string,
  gene: Pick<Gene, "dir">,
): string | undefined {
  return ENTRY_FILES.map((name) => `${gene.dir}/${name}`).find((path) =>
    existsSync(join(root, path)),
  );
}

export function bundleEntry(
  root: string,
  gene: Gene,
  entry: string,
  reader: SourceReader,
): Promise<Bundle> {
  return entry === skillPath(gene)
    ? bundleSkill(root, gene, reader)
    : bundleGene(root, entry, reader);
}

export function hashOfBundle({ code, sourceMap }: Bundle): string {
  return sha256(code, sourceMap);
}

export async function compileSource(
  { project, pool, signal }: Workspace,
  gene: Gene,
  entry: string,
  reader: SourceReader,
  onBundle?: (bundle: Bundle) => void,
): Promise<Uint8Array> {
  pool.warm();
  const bundle = await bundleEntry(project.root, gene, entry, reader);
  onBundle?.(bundle);
  const { code, sourceMap } = bundle;
  try {
    const job = {
      type: "snapshot",
      bundle: code,
      sourceMap,
      declared: declaredNames(gene.phenotype),
      limits: LOAD_LIMITS,
    } as const;
    return await pool.submit(job, { signal });
  } catch (error) {
    const found = expectedFailure(error);
    const location = found.location ?? { file: entry, line: 1, column: 1 };
    throw new RotiferError({ ...found, location });
  }
}

/** Undefined for a gene that is neither JavaScript nor a skill. */
export async function rebuild(
  workspace: Workspace,
  gene: Gene,
): Promise<Uint8Array | undefined> {
  const { root } = workspace.project;
  const entry = findEntry(root, gene) ?? findSkill(root, gene);
  return entry === undefined
    ? undefined
    : compileSource(workspace, gene, entry, new SourceReader(root));
}
