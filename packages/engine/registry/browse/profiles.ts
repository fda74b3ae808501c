/** Those who publish, and their genes. */
import { group, sum } from "d3-array";
import { z } from "zod";
import { latestOf } from "../../presentation/versions.ts";
import { fail } from "../../runtime/failure.ts";
import type { RegistryClient } from "../client.ts";
import {
  DeveloperReputation,
  RankedDeveloper,
  totalsOf,
} from "../reputation.ts";
import { ProfileRow } from "../wire.ts";
import { FoundGene, fromRegistry, Summary } from "./found-gene.ts";

export const Profile = RankedDeveloper.pick({
  userId: true,
  username: true,
  avatarUrl: true,
}).extend({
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
    fail(
      "not-found",
      `${client.name} has no user ${JSON.stringify(username)}`,
      {
        hint: "the leaderboard lists those who have published",
      },
    );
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
  published: z
    .boolean()
    .describe("False if no version is. Only its owner sees it then."),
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
    Summary,
  );
  return [...group(rows, ({ name }) => name).values()]
    .flatMap((versions) => {
      const row =
        latestOf(versions.filter(({ published }) => published)) ??
        latestOf(versions);
      const downloads = sum(versions, (one) => one.downloads);
      return row
        ? { ...fromRegistry(row), downloads, published: row.published }
        : [];
    })
    .sort((one, other) => other.downloads - one.downloads);
}
