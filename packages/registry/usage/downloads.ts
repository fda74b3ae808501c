import type { DownloadStats } from "@rotifer/engine/wire";
import { sql } from "kysely";
import { exclusively } from "../database/transactions.ts";
import type { FoundVersion } from "../genes/lookup.ts";
import { ownerLock } from "../genes/names.ts";
import type { Service } from "../service.ts";
import { dayOf, sumOfLast } from "./days.ts";

export async function countDownload(
  service: Service,
  { id, owner_id, name }: FoundVersion,
): Promise<void> {
  // A publish sums the versions' downloads, and must not miss this one.
  await exclusively(service, ownerLock(owner_id), async ({ db, now }) => {
    const oneMore = { downloads: sql<number>`downloads + 1` };
    await db.updateTable("genes").set(oneMore).where("id", "=", id).execute();
    await db
      .updateTable("listings")
      .set(oneMore)
      .where("owner_id", "=", owner_id)
      .where("name", "=", name)
      .execute();
    await db
      .insertInto("daily_downloads")
      .values({ gene_id: id, day: dayOf(now()), downloads: 1 })
      .onConflict((conflict) =>
        conflict
          .columns(["gene_id", "day"])
          .doUpdateSet({ downloads: sql`daily_downloads.downloads + 1` }),
      )
      .execute();
  });
}

/** Of all the gene's versions, as in search, so that a new version does not start from nothing. */
export function downloadStats(
  { db, now }: Service,
  { owner_id, name }: FoundVersion,
): Promise<DownloadStats> {
  const last = (days: number): ReturnType<typeof sumOfLast> =>
    sumOfLast(days, "daily_downloads.downloads", now());
  return db
    .selectFrom("genes")
    .innerJoin("daily_downloads", "daily_downloads.gene_id", "genes.id")
    .select([
      sql<number>`coalesce(sum(daily_downloads.downloads), 0)`.as("total"),
      last(7).as("last_7d"),
      last(30).as("last_30d"),
      last(90).as("last_90d"),
    ])
    .where("owner_id", "=", owner_id)
    .where("name", "=", name)
    .executeTakeFirstOrThrow();
}
