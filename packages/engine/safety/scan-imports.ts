/** All that can be told of a compiled module without its source: what it asks the host for. */
import { declaredNames } from "../project/declared-access.ts";
import { type Gene } from "../project/genes.ts";
import { readArtifact } from "../compiler/artifact-files.ts";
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
  try {
    const artifact = readArtifact(root, gene);
    return artifact && findingsInImports(gene, artifact.bytes);
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}
