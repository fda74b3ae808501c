/** A shipped gene is installed as source, and is the user's own from then on. */
import type { z } from "zod";
import { SHIPPED_PREFIX } from "../presentation/origins.ts";
import { accessOf } from "../project/declared-access.ts";
import { copyOfFiles } from "../project/gene-folders.ts";
import { geneDir, type Gene } from "../project/genes.ts";
import {
  installShipped,
  shippedGenes,
  shippedProject,
} from "../project/shipped-genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { locateElsewhere, type Browser } from "../registry/browse/places.ts";
import { reachesOut } from "../runtime/capabilities/access.ts";
import { putInPlace, type Installed, type InstallRequest } from "./install.ts";

/** Undefined if the reference is the registry's to answer. */
export async function shippedGeneFor(
  browser: Browser,
  reference: string,
): Promise<Gene | undefined> {
  if (
    !reference.startsWith(SHIPPED_PREFIX) &&
    !shippedGenes().includes(reference)
  )
    return undefined;
  const located = await locateElsewhere(browser, reference);
  return located.origin === "shipped" ? located.gene : undefined;
}

export function installShippedGene(
  workspace: Workspace,
  gene: Gene,
  { name = gene.name, force }: z.output<typeof InstallRequest>,
): Installed {
  const { project } = workspace;
  const reference = SHIPPED_PREFIX + gene.name;
  const files = copyOfFiles(shippedProject().root, gene.dir);
  const placed = putInPlace(workspace, { ...gene, name }, files, {
    force,
    replacedBy: reference,
  });
  const suites =
    name === gene.name ? installShipped(project, [name]).created : [];
  const { author, version, domain, fidelity } = gene.phenotype;
  return {
    geneId: reference,
    name,
    reference,
    owner: author ?? "unknown",
    version,
    domain,
    fidelity,
    installedTo: geneDir(project, name),
    wasmDownloaded: false,
    wasmSize: null,
    wasmHash: null,
    snapshot: placed.snapshot,
    source: "verified",
    grade: null,
    needsGrant: reachesOut(accessOf(gene.phenotype)),
    notes: [
      ...suites.map((path) => `Its domain's suite came with it, as ${path}.`),
      ...placed.notes,
    ],
  };
}
