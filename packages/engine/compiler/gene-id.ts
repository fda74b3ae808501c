import { listFiles, loadGene, type Gene } from "../project/genes.ts";
import { parseJson } from "../project/json-files.ts";
import { readProjectBytes } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { objectOf, type JsonObject } from "../runtime/json.ts";
import { splitSections } from "../runtime/wasm/sections.ts";
import { ensureBuilt } from "./build.ts";
import { geneIdV2, moduleBodyHash, sourceBodyHash } from "./rotifer-hashes.ts";

const SINGLE_SOURCES = ["SKILL.md", "system-prompt.md", "index.ts"];

export function phenotypeAsWritten(gene: Gene): JsonObject {
  return objectOf(parseJson(gene.phenotypeSource));
}

/** The files that `sources` lists, or else the folder's only source file. */
function wrappedSources(
  root: string,
  gene: Gene,
): Map<string, Uint8Array> | undefined {
  const present = listFiles(root, gene.dir).map((path) =>
    path.slice(gene.dir.length + 1),
  );
  const found = present.filter(
    (name) => !/^phenotype\.json$|\.wasm$/.test(name),
  );
  const isSingle =
    found.length === 1 && SINGLE_SOURCES.includes(found[0] ?? "");
  const names = gene.phenotype.sources ?? (isSingle ? found : undefined);
  if (!names?.every((name) => present.includes(name))) return undefined;
  return new Map(
    names.map((name) => [
      name,
      readProjectBytes(root, `${gene.dir}/${name}`) ?? Buffer.of(),
    ]),
  );
}

/** A gene's "v2:" id. Null if it, or a gene that it depends on, has none. */
export async function findGeneId(
  workspace: Workspace,
  gene: Gene,
  known = new Map<string, string | null>(),
): Promise<string | null> {
  // Null until it is worked out, which is also the answer for a cycle.
  known.set(gene.name, null);
  const dependencyIds: string[] = [];
  for (const name of gene.phenotype.dependencies ?? []) {
    let id = name.startsWith("v2:") ? name : known.get(name);
    try {
      if (id === undefined) {
        id = await findGeneId(
          workspace,
          loadGene(workspace.project, name),
          known,
        );
      }
    } catch (error) {
      expectedFailure(error);
    }
    if (!id) return null;
    dependencyIds.push(id);
  }

  const parts = { phenotype: phenotypeAsWritten(gene), dependencyIds };
  let id: string | null;
  if (gene.phenotype.fidelity === "Wrapped") {
    const sources = wrappedSources(workspace.project.root, gene);
    id = sources
      ? geneIdV2({ ...parts, bodyHash: sourceBodyHash(sources) })
      : null;
  } else {
    const module = splitSections(
      (await ensureBuilt(workspace, gene)).artifact.bytes,
    );
    id = geneIdV2({ ...parts, module, bodyHash: moduleBodyHash(module) });
  }
  known.set(gene.name, id);
  return id;
}
