import { checkTypes } from "../inference/follow-types.ts";
import { ARTIFACT_FILE, MODULE_FILE, type Gene } from "../project/genes.ts";
import { pinnedHash } from "../project/installed.ts";
import { readProjectBytes } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { findSkill } from "../skills/bundle-skill.ts";
import { checkSchemas, noSource } from "./build.ts";
import { compileSource, findEntry } from "./compile-source.ts";
import { admitModule, compileCrate } from "./foreign-code.ts";
import { readPublished } from "./installed-build.ts";
import { isCrate, type Language } from "./language.ts";
import { SourceReader } from "./source-reader.ts";

/** Fails wherever compiling would, and keeps nothing. Gives what the gene is made from. */
export async function checkBuild(
  workspace: Workspace,
  gene: Gene,
): Promise<Language | "skill"> {
  const { root } = workspace.project;
  await checkSchemas(workspace, gene);
  const pin = pinnedHash(root, gene.dir);
  if (pin) {
    readPublished(root, gene, pin);
    return "wasm";
  }
  const source = findEntry(root, gene);
  const entry = source ?? findSkill(root, gene);
  if (entry) {
    await compileSource(workspace, gene, entry, new SourceReader(root));
    if (source) await checkTypes(workspace, gene, source);
    return source ? "ts" : "skill";
  }
  if (isCrate(root, gene)) {
    await compileCrate(workspace, gene, { stamps: [], files: [] });
    return "rust";
  }
  for (const name of [MODULE_FILE, ARTIFACT_FILE]) {
    const path = `${gene.dir}/${name}`;
    const module = readProjectBytes(root, path);
    if (!module) continue;
    await admitModule(workspace, path, module);
    return "wasm";
  }
  return noSource(gene);
}
