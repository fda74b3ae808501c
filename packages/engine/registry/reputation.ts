/** What a registry thinks of genes and of those who publish them. */
import { z } from "zod";
import { DeveloperRow, GeneReputationRow } from "./arena-wire.ts";
import type { RegistryClient } from "./client.ts";
import type { ProfileReputation } from "./wire.ts";

export const GeneReputation = z.object({
  geneId: z.string(),
  geneName: z.string(),
  score: z.number(),
  arenaScore: z.number(),
  usageScore: z.number(),
  stabilityScore: z.number(),
  epoch: z.number(),
  computedAt: z.string().nullable(),
});
export type GeneReputation = z.infer<typeof GeneReputation>;

export const DeveloperReputation = z.object({
  score: z.number(),
  genesPublished: z.number(),
  totalDownloads: z.number(),
  arenaWins: z.number(),
  communityBonus: z.number(),
});
export type DeveloperReputation = z.infer<typeof DeveloperReputation>;

export const RankedDeveloper = DeveloperReputation.omit({
  communityBonus: true,
}).extend({
  userId: z.string(),
  username: z.string(),
  avatarUrl: z.string().nullable(),
});
export type RankedDeveloper = z.infer<typeof RankedDeveloper>;

export async function readGeneReputation(
  client: RegistryClient,
  { id, name }: { id: string; name: string },
): Promise<GeneReputation> {
  const [row] = await client.rows(
    "gene_reputation",
    {
      gene_id: `eq.${id}`,
      order: "computed_at.desc",
      limit: "1",
      select:
        "score,arena_score,usage_score,stability_score,epoch,computed_at,genes(name)",
    },
    GeneReputationRow,
  );
  return {
    geneId: id,
    geneName: name,
    score:
      row?.score ??
      (await client.rpc(
        "compute_gene_reputation",
        { p_gene_id: id },
        z.number(),
      )),
    arenaScore: row?.arena_score ?? 0,
    usageScore: row?.usage_score ?? 0,
    stabilityScore: row?.stability_score ?? 0,
    epoch: row?.epoch ?? 1,
    computedAt: row?.computed_at ?? null,
  };
}

export function totalsOf(
  row: ProfileReputation | undefined,
): Omit<DeveloperReputation, "communityBonus"> {
  return {
    score: row?.score ?? 0,
    genesPublished: row?.genes_published ?? 0,
    totalDownloads: row?.total_downloads ?? 0,
    arenaWins: row?.arena_wins ?? 0,
  };
}

/** Zeros for someone who has published nothing. */
export async function readDeveloperReputation(
  client: RegistryClient,
  userId: string,
): Promise<DeveloperReputation> {
  const [row] = await client.rows(
    "developer_reputation",
    { user_id: `eq.${userId}` },
    DeveloperRow,
  );
  return { ...totalsOf(row), communityBonus: row?.community_bonus ?? 0 };
}

/** The best first. */
export async function readLeaderboard(
  client: RegistryClient,
  limit: number,
): Promise<RankedDeveloper[]> {
  const rows = await client.rpc(
    "get_reputation_leaderboard",
    { p_limit: limit },
    z.array(DeveloperRow),
  );
  return rows.map((row) => ({
    userId: row.user_id,
    username: row.username ?? "unknown",
    avatarUrl: row.avatar_url ?? null,
    ...totalsOf(row),
  }));
}
