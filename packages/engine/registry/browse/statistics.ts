/** What a registry knows of its genes and of those who publish them. */
import { z } from "zod";
import { shorten } from "../../presentation/preview.ts";
import { latestOf } from "../../presentation/versions.ts";
import { fail } from "../../runtime/failure.ts";
import type { RegistryClient } from "../client.ts";
import { DeveloperReputation, RankedDeveloper, totalsOf } from "../reputation.ts";
import { listVersions, ownerOf, parseReference, PublishedGene, resolveGene } from "../resolve.ts";
import { DownloadStats, ProfileRow } from "../wire.ts";
import { FoundGene, fromRegistry } from "./found-gene.ts";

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
  return { geneId: row.id, geneName: row.name, total, last7d: last_7d, last30d: last_30d, last90d: last_90d };
}

export const Profile = RankedDeveloper.pick({ userId: true, username: true, avatarUrl: true }).extend({
  createdAt: z.string(),
  reputation: DeveloperReputation.omit({ communityBonus: true }).nullable(),
});

export async function profileOf(
  client: RegistryClient,
  name: string,
): Promise<z.infer<typeof Profile>> {
  const username = name.trim().replace(/^@/, "");
  const [row] = await client.rows(
    "profiles",
    {
      username: `eq.${username}`,
      select:
        "id,username,avatar_url,created_at,developer_reputation(score,genes_published,total_downloads,arena_wins)",
    },
    ProfileRow,
  );
  if (!row) {
    fail("not-found", `${client.name} has no user ${JSON.stringify(username)}`, {
      hint: "the leaderboard lists those who have published",
    });
  }
  const [reputation] = [row.developer_reputation ?? []].flat();
  return {
    userId: row.id,
    username: row.username,
    avatarUrl: row.avatar_url ?? null,
    createdAt: row.created_at,
    reputation: reputation ? totalsOf(reputation) : null,
  };
}

export const OwnedGene = FoundGene.extend({
  published: z.boolean().describe("False if no version is. Only its owner sees it then."),
});

/** Each as its latest version, with the downloads of all. The most downloaded first. */
export async function genesOf(
  client: RegistryClient,
  userId: string,
): Promise<z.infer<typeof OwnedGene>[]> {
  const rows = await client.allRows(
    "genes",
    {
      owner_id: `eq.${userId}`,
      order: "created_at.asc",
      select:
        "id,owner_id,name,domain,version,fidelity,description,wasm_size,downloads,reputation_score,published,created_at,updated_at,profiles(username)",
    },
    PublishedGene,
  );
  const byName = new Map<string, PublishedGene[]>();
  for (const row of rows) byName.set(row.name, [...(byName.get(row.name) ?? []), row]);
  return [...byName.values()]
    .flatMap((versions) => {
      const row = latestOf(versions.filter(({ published }) => published)) ?? latestOf(versions);
      const downloads = versions.reduce((sum, one) => sum + (one.downloads ?? 0), 0);
      return row ? { ...fromRegistry(row), downloads, published: row.published } : [];
    })
    .sort((one, other) => other.downloads - one.downloads);
}
