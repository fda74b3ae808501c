import { ARTIFACT_FILE, type Gene } from "../project/genes.ts";
import { readProjectBytes } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { findSkill } from "../skills/bundle-skill.ts";
import {
  checkModule,
  checkSchemas,
  compileSource,
  findEntry,
  MODULE_FILE,
  noSource,
} from "./build.ts";
import { SourceReader } from "./source-reader.ts";

/** Fails wherever compiling would, and keeps nothing. Gives what the gene is made from. */
export async function checkBuild(
  workspace: Workspace,
  gene: Gene,
): Promise<"ts" | "wasm" | "skill"> {
  const { root } = workspace.project;
  await checkSchemas(workspace, gene);
  const source = findEntry(root, gene);
  const entry = source ?? findSkill(root, gene);
  if (entry) {
    await compileSource(workspace, gene, entry, new SourceReader(root));
    return source ? "ts" : "skill";
  }
  for (const name of [MODULE_FILE, ARTIFACT_FILE]) {
    const path = `${gene.dir}/${name}`;
    const module = readProjectBytes(root, path);
    if (!module) continue;
    await checkModule(workspace, path, module);
    return "wasm";
  }
  return noSource(gene);
}
