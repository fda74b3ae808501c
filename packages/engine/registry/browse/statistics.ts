/** What a registry knows of a gene: its versions and its downloads. */
import { z } from "zod";
import { shorten } from "../../presentation/preview.ts";
import { latestOf } from "../../presentation/versions.ts";
import { fail } from "../../runtime/failure.ts";
import type { RegistryClient } from "../client.ts";
import {
  listVersions,
  ownerOf,
  parseReference,
  resolveGene,
} from "../resolve.ts";
import { DownloadStats } from "../wire.ts";

export const Versions = z.object({
  versions: z
    .array(
      z.object({
        id: z.string(),
        version: z.string(),
        changelog: z.string().nullable(),
        previousVersionId: z.string().nullable(),
        createdAt: z.string().nullable(),
        published: z.boolean().describe("Only its owner sees one that is not."),
        latest: z.boolean().describe("The one that is installed by default."),
      }),
    )
    .describe("Oldest first."),
  count: z.int(),
});

/** `@owner/name` that nobody has published has no versions. Any other reference must name a gene. */
export async function versionsOf(
  client: RegistryClient,
  text: string,
): Promise<z.infer<typeof Versions>> {
  const reference = parseReference(text);
  let rows;
  if ("name" in reference && reference.owner)
    rows = await listVersions(client, reference.name, reference.owner);
  else {
    const row = await resolveGene(client, text);
    rows = await listVersions(client, row.name, ownerOf(row));
  }
  const latest = latestOf(rows.filter(({ published }) => published));
  const versions = rows.map((row) => ({
    id: row.id,
    version: row.version,
    changelog: row.changelog ?? null,
    previousVersionId: row.previous_version_id ?? null,
    createdAt: row.created_at ?? null,
    published: row.published,
    latest: row === latest,
  }));
  return { versions, count: versions.length };
}

export const Downloads = z.object({
  geneId: z.string(),
  geneName: z.string(),
  total: z.number(),
  last7d: z.number(),
  last30d: z.number(),
  last90d: z.number(),
});

export async function downloadsOf(
  client: RegistryClient,
  reference: string,
): Promise<z.infer<typeof Downloads>> {
  const row = await resolveGene(client, reference);
  const stats = await client.rpc(
    "get_gene_stats",
    { p_gene_id: row.id },
    z.union([DownloadStats, z.object({ error: z.string() })]),
  );
  if ("error" in stats) {
    fail("not-found", `${client.name} says: ${shorten(stats.error, 300)}`, {
      hint: "look for the gene with `rotifer search`",
    });
  }
  const { total, last_7d, last_30d, last_90d } = stats;
  return {
    geneId: row.id,
    geneName: row.name,
    total,
    last7d: last_7d,
    last30d: last_30d,
    last90d: last_90d,
  };
}
