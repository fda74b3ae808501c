/** The project's installed genes, and the later versions that the registry has of them. */
import { z } from "zod";
import { compareVersions, latestOf } from "../presentation/versions.ts";
import { geneDir, listGenes } from "../project/genes.ts";
import { readCloudManifest } from "../project/installed.ts";
import type { Project } from "../project/project.ts";
import { ROTIFER_CLOUD } from "../registry/address.ts";
import type { RegistryClient } from "../registry/client.ts";
import { listVersions, referenceTo } from "../registry/resolve.ts";

export const InstalledGene = z.object({
  name: z.string().describe("Its name in this project."),
  publishedName: z.string(),
  geneId: z.string(),
  owner: z.string(),
  version: z.string(),
  installedAt: z.string(),
  isPinned: z
    .boolean()
    .describe("It runs the published artifact, until it is forked."),
  registry: z
    .string()
    .nullable()
    .describe("Null if Rotifer's own tools installed it."),
});
type InstalledGene = z.infer<typeof InstalledGene>;

export const Update = InstalledGene.extend({
  state: z
    .enum(["current", "outdated", "unpublished", "other-registry"])
    .describe("unpublished: the registry no longer offers this version."),
  latest: z
    .object({
      geneId: z.string(),
      version: z.string(),
      reference: z.string(),
      changelog: z.string().nullable(),
    })
    .nullable()
    .describe("A later version by the same owner."),
});
type Update = z.infer<typeof Update>;

export function listInstalled(project: Project): InstalledGene[] {
  return listGenes(project).genes.flatMap(({ name, dir }) => {
    const manifest = readCloudManifest(project.root, dir);
    if (!manifest?.installed_at) return [];
    return {
      name,
      publishedName: manifest.name ?? name,
      geneId: manifest.cloud_id,
      owner: manifest.owner,
      version: manifest.version,
      installedAt: manifest.installed_at,
      isPinned: manifest.wasm_hash !== undefined,
      registry: manifest.registry ?? null,
    };
  });
}

async function updateOf(
  project: Project,
  client: RegistryClient,
  gene: InstalledGene,
): Promise<Update> {
  // A gene from one registry is never named to another.
  const origin = gene.registry ?? ROTIFER_CLOUD;
  if (origin !== client.address.endpoint)
    return { ...gene, state: "other-registry", latest: null };
  // By the owner's id where it is known: a user name can pass to someone else.
  const ownerId = readCloudManifest(
    project.root,
    geneDir(project, gene.name),
  )?.owner_id;
  const offered = (
    await listVersions(
      client,
      gene.publishedName,
      ownerId ? undefined : gene.owner,
    )
  ).filter((row) => row.published && (!ownerId || row.owner_id === ownerId));
  const later = offered.filter(
    ({ version }) =>
      compareVersions(version, gene.version) > 0 &&
      (!version.includes("-") || gene.version.includes("-")),
  );
  const latest = latestOf(later);
  const isOffered = offered.some(({ version }) => version === gene.version);
  return {
    ...gene,
    state: latest ? "outdated" : isOffered ? "current" : "unpublished",
    latest: latest
      ? {
          geneId: latest.id,
          version: latest.version,
          reference: referenceTo(latest),
          changelog: latest.changelog ?? null,
        }
      : null,
  };
}

const AT_ONCE = 6;

export async function findUpdates(
  project: Project,
  client: RegistryClient,
): Promise<Update[]> {
  const waiting = listInstalled(project);
  const updates: Update[] = [];
  while (waiting.length > 0) {
    const some = waiting.splice(0, AT_ONCE);
    updates.push(
      ...(await Promise.all(some.map((one) => updateOf(project, client, one)))),
    );
  }
  return updates;
}
