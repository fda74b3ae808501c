import type { ContributionRow } from "@rotifer/engine/wire";
import { sql } from "kysely";
import type { FoundVersion } from "../genes/lookup.ts";
import type { Service } from "../service.ts";
import { dayOf, sumOfLast } from "./days.ts";

export async function countInvocation(
  { db, now }: Service,
  geneId: string,
  userId: string,
): Promise<void> {
  await db
    .insertInto("daily_invocations")
    .values({ gene_id: geneId, user_id: userId, day: dayOf(now()), calls: 1 })
    .onConflict((conflict) =>
      conflict
        .columns(["gene_id", "user_id", "day"])
        .doUpdateSet({ calls: sql`daily_invocations.calls + 1` }),
    )
    .execute();
}

/** A registry holds no agents, so it knows of no compositions or of how they fared. */
export async function contributionOf(
  { db, now }: Service,
  gene: FoundVersion,
): Promise<ContributionRow> {
  const counts = await db
    .selectFrom("daily_invocations")
    .select(({ fn, selectFrom }) => [
      sql<number>`coalesce(sum(calls), 0)`.as("total_invocations"),
      fn.count<number>("user_id").distinct().as("unique_callers"),
      sumOfLast(30, "calls", now()).as("invocations_last_30d"),
      selectFrom("genes")
        .select(fn.countAll<number>().as("successors"))
        .where("owner_id", "=", gene.owner_id)
        .where("name", "=", gene.name)
        .where("previous_version_id", "=", gene.id)
        .where("published", "=", 1)
        .$asScalar()
        .$notNull()
        .as("derivation_count"),
    ])
    .where("gene_id", "=", gene.id)
    .executeTakeFirstOrThrow();
  return {
    gene_id: gene.id,
    ...counts,
    composition_count: 0,
    downstream_success_rate: null,
    updated_at: now().toISOString(),
  };
}
