import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { checkSchemas, ensureBuilt } from "../compiler/build.ts";
import { removeGrant } from "../permissions/grant-files.ts";
import { geneNameProblem } from "../presentation/names.ts";
import { shorten } from "../presentation/preview.ts";
import { declarationOf } from "../project/declared-access.ts";
import { TRASH_DIR, type GeneFiles } from "../project/gene-folders.ts";
import {
  geneDir,
  listGenes,
  loadGene,
  MODULE_FILE,
  type Gene,
} from "../project/genes.ts";
import { readCloudManifest } from "../project/installed.ts";
import { parseJsonAs } from "../project/json-files.ts";
import { GeneName } from "../project/names.ts";
import { Fidelity, Phenotype, PHENOTYPE_FILE } from "../project/phenotype.ts";
import type { Project } from "../project/project.ts";
import {
  discardSnapshot,
  Snapshot,
  SNAPSHOTS_DIR,
} from "../project/snapshots.ts";
import type { Workspace } from "../project/workspace.ts";
import type { RegistryClient } from "../registry/client.ts";
import { downloadArtifact } from "../registry/download.ts";
import {
  ownerOf,
  referenceTo,
  resolveGene,
  type PublishedGene,
} from "../registry/resolve.ts";
import { countInstall } from "../registry/usage.ts";
import { reachesOut } from "../runtime/capabilities/access.ts";
import { expectedFailure, fail, toFailure } from "../runtime/failure.ts";
import { Grade } from "../safety/report.ts";
import { scanGene } from "../safety/scan-gene.ts";
import { publishedFiles } from "./published-files.ts";
import { swapIn } from "./swap.ts";

export const InstallRequest = z.strictObject({
  reference: z
    .string()
    .describe("An id, a content hash, or [@owner/]name[@version]."),
  name: GeneName.optional().describe("What to call it in this project."),
  force: z
    .boolean()
    .default(false)
    .describe("Replace a gene of that name, which becomes its snapshot."),
});

export const Installed = z.object({
  geneId: z.string(),
  name: z.string().describe("Its name in this project."),
  reference: z.string().describe("Such as @owner/name@1.2.0."),
  owner: z.string(),
  version: z.string(),
  domain: z.string(),
  fidelity: Fidelity,
  installedTo: z.string(),
  wasmDownloaded: z
    .boolean()
    .describe("False for a shipped gene, which is source."),
  wasmSize: z.int().nullable(),
  wasmHash: z.string().nullable(),
  snapshot: Snapshot.nullable().describe("Null if nothing was replaced."),
  source: z
    .enum(["verified", "unverified", "none"])
    .describe("verified: building its source here gave the same artifact."),
  grade: Grade.nullable().describe(
    "Of V(g). Null unless its source is verified.",
  ),
  needsGrant: z.boolean(),
  notes: z.array(z.string()),
});
export type Installed = z.infer<typeof Installed>;

function nameFor(row: PublishedGene, chosen: string | undefined): string {
  const problem = geneNameProblem(row.name);
  if (problem) {
    fail(
      "bad-download",
      `the published name ${JSON.stringify(shorten(row.name, 100))} ${problem}`,
      { hint: "nothing was written; tell whoever runs the registry" },
    );
  }
  return chosen ?? row.name;
}

function checkFree(project: Project, name: string): void {
  const dir = geneDir(project, name);
  if (!existsSync(join(project.root, dir))) return;
  const there = readCloudManifest(project.root, dir);
  const what = there?.installed_at
    ? `, as @${there.owner}/${there.name ?? name}@${there.version}`
    : "";
  fail("already-exists", `${dir} already exists${what}`, {
    hint: "replace it with --force, which keeps a snapshot, or choose another name with --as",
  });
}

export function versionOnDisk(project: Project, name: string): string | null {
  try {
    return loadGene(project, name).phenotype.version;
  } catch (error) {
    expectedFailure(error);
    return null;
  }
}

/** For when a gene's snapshot is about to be pushed out, and is work that no registry has. */
export function snapshotAtStake(project: Project, name: string): string[] {
  const kept = geneDir(project, `${SNAPSHOTS_DIR}/${name}`);
  const isOwnWork =
    existsSync(join(project.root, kept)) &&
    !readCloudManifest(project.root, kept)?.installed_at;
  return isOwnWork
    ? [`The snapshot of your own earlier ${name} has moved to ${TRASH_DIR}/.`]
    : [];
}

/** Gives the snapshot of what was there, and what else the user should know has changed. */
export function putInPlace(
  workspace: Workspace,
  { name, phenotype: { domain } }: Pick<Gene, "name" | "phenotype">,
  files: GeneFiles,
  { force, replacedBy }: { force: boolean; replacedBy: string },
): Pick<Installed, "snapshot" | "notes"> {
  const { project, store } = workspace;
  return store.exclusively(() => {
    if (!force) checkFree(project, name);
    const hasRivals = listGenes(project).genes.some(
      (other) => other.name !== name && other.phenotype.domain === domain,
    );
    const notes = [
      ...snapshotAtStake(project, name),
      ...(hasRivals
        ? [
            `It is now a rival in ${domain}. If it ranks first, agents and tools that use that domain's champion will run it.`,
          ]
        : []),
    ];
    const replacedVersion = versionOnDisk(project, name);
    // A grant that trusts edits would otherwise pass to a stranger's code.
    const snapshot = swapIn(
      project,
      files,
      { name, replacedBy, replacedVersion },
      () => removeGrant(workspace, name),
    );
    // It is of an earlier gene by this name, and no past of this one.
    if (!snapshot) discardSnapshot(project, name);
    return { snapshot, notes };
  });
}

/** The gene is in place by now, so nothing here may fail the install. */
async function examine(
  workspace: Workspace,
  gene: Gene,
): Promise<Pick<Installed, "source" | "grade" | "notes">> {
  try {
    const { files } = await ensureBuilt(workspace, gene);
    const { grade, findings, importsOnly } = await scanGene(
      workspace.project,
      gene,
      files,
    );
    const notes =
      findings.length > 0
        ? [`V(g) has findings: see \`rotifer vg ${gene.name}\`.`]
        : [];
    if (!importsOnly) return { source: "verified", grade, notes };
    const hasSource = files.some(({ name }) => !name.endsWith(MODULE_FILE));
    notes.push(
      hasSource
        ? "Its source did not give the same artifact here, which takes its author's compiler and packages. What you read may not be what runs; a fork runs what you read."
        : "It came without source, so it can be run, and not read or forked.",
    );
    return { source: hasSource ? "unverified" : "none", grade: null, notes };
  } catch (error) {
    const { message } = toFailure(error);
    const notes = [`Its source was not checked: ${message}.`];
    return { source: "unverified", grade: null, notes };
  }
}

/** Nothing in the project changes until all that arrived has been checked. */
export async function installGene(
  workspace: Workspace,
  client: RegistryClient,
  { reference, name: chosen, force }: z.output<typeof InstallRequest>,
): Promise<Installed> {
  const { project, pool, signal } = workspace;
  const row = await resolveGene(client, reference);
  const name = nameFor(row, chosen);
  const dir = geneDir(project, name);
  if (!force) checkFree(project, name);

  const label = `Downloading ${referenceTo(row)}`;
  workspace.onProgress({ label, done: 0, total: 0 });
  const artifact = await downloadArtifact(client, row);
  await pool.submit({ type: "inspect", artifact }, { signal });
  const { files, phenotype: text } = publishedFiles(
    row,
    artifact,
    client.address.endpoint,
  );
  const phenotypeSource = { file: `${dir}/${PHENOTYPE_FILE}`, text };
  const phenotype = parseJsonAs(Phenotype, phenotypeSource, "");
  const gene = { name, dir, phenotype, phenotypeSource };
  await checkSchemas(workspace, gene);
  const needsGrant = reachesOut(declarationOf(workspace, gene).access);

  signal?.throwIfAborted();
  const before = readCloudManifest(project.root, dir);
  const placed = putInPlace(workspace, gene, files, {
    force,
    replacedBy: referenceTo(row),
  });

  const [examined] = await Promise.all([
    examine(workspace, gene),
    countInstall(client, row.id, workspace.caller),
  ]);
  if (before?.owner_id && before.owner_id !== row.owner_id)
    examined.notes.unshift(`The gene that it replaced was @${before.owner}'s.`);
  return {
    geneId: row.id,
    name,
    reference: referenceTo(row),
    owner: ownerOf(row),
    version: row.version,
    domain: phenotype.domain,
    fidelity: phenotype.fidelity,
    installedTo: dir,
    wasmDownloaded: true,
    wasmSize: artifact.bytes.length,
    wasmHash: artifact.hash,
    snapshot: placed.snapshot,
    needsGrant,
    ...examined,
    notes: [...examined.notes, ...placed.notes],
  };
}
