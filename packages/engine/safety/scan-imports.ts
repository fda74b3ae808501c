/** All that can be told of a compiled module without its source: what it asks the host for. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { declaredNames } from "../project/declared-access.ts";
import { ARTIFACT_FILE, type Gene } from "../project/genes.ts";
import { readProjectBytes } from "../project/text-files.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { readImports, type Import } from "../runtime/wasm/declarations.ts";
import { splitSections } from "../runtime/wasm/sections.ts";
import type { Finding } from "./report.ts";
import { RULES, type RuleId } from "./rules.ts";

/** WASI's files and sockets are no sign: runtimes import them unasked, and here they lead nowhere. */
function brokenRule({ phenotype }: Gene, { module }: Import): RuleId[] {
  if (module === "rotifer.net" && !phenotype.network?.allowedDomains.length)
    return ["S-04"];
  if (module === "rotifer.env" && !declaredNames(phenotype).variables.length)
    return ["S-05"];
  return [];
}

export function findingsInImports(gene: Gene, artifact: Uint8Array): Finding[] {
  return readImports(splitSections(artifact)).flatMap((found) =>
    brokenRule(gene, found).map((rule) => ({
      rule,
      ...RULES[rule],
      file: gene.phenotypeSource.file,
      line: 1,
      column: 1,
      snippet: `the module imports ${found.module}.${found.name}, and nothing is declared for it`,
    })),
  );
}

/** Undefined if the gene has no artifact that can be read. */
export function scanImports(root: string, gene: Gene): Finding[] | undefined {
  const file = `${gene.dir}/${ARTIFACT_FILE}`;
  if (!existsSync(join(root, file))) return undefined;
  try {
    const artifact = readProjectBytes(root, file) ?? new Uint8Array();
    return findingsInImports(gene, artifact);
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}
