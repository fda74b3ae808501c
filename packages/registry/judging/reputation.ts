/**
 * Reputations are stored, since search sorts by them. Whatever changes an input
 * marks the entry, and only marked entries and their owners are computed again.
 */
import { sql } from "kysely";
import { randomUUID } from "node:crypto";
import { exclusively } from "../database/transactions.ts";
import { ownerLock } from "../genes/names.ts";
import type { Service } from "../service.ts";
import {
  developerScores,
  epochAt,
  geneScores,
  MATURE_DOWNLOADS,
} from "./formulas.ts";
import type { Entry } from "./tables.ts";

const BATCH = 50;

type GeneKey = Pick<Entry, "owner_id" | "name">;

async function currentEpoch({ db }: Service): Promise<number> {
  const { epoch } = await db
    .selectFrom("reputation_epochs")
    .select((eb) => eb.fn.max<number | null>("epoch").as("epoch"))
    .executeTakeFirstOrThrow();
  return epoch ?? 1;
}

/** An epoch never ends by going back, so a registry that is mature counts nothing. */
async function advanceEpoch(service: Service, epoch: number): Promise<void> {
  if (epoch === epochAt(MATURE_DOWNLOADS)) return;
  const { db } = service;
  const downloaded = db
    .selectFrom("entries")
    .select("downloads")
    .where("downloads", ">", sql.lit(0))
    .limit(MATURE_DOWNLOADS);
  const { total } = await db
    .selectFrom(downloaded.as("downloaded"))
    .select((eb) => eb.fn.sum<number | null>("downloads").as("total"))
    .executeTakeFirstOrThrow();
  const next = epochAt(total ?? 0);
  if (next <= epoch) return;
  await db
    .insertInto("reputation_epochs")
    .values({
      epoch: next,
      id: randomUUID(),
      affected_count: sql`(select count(*) from entries)`,
      started_at: service.now().toISOString(),
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

async function refreshDeveloper(
  { db }: Service,
  user_id: string,
): Promise<void> {
  const { sum, count, wins, ...totals } = await db
    .selectFrom("entries")
    .where("owner_id", "=", user_id)
    .select([
      sql<number>`coalesce(sum(score), 0)`.as("sum"),
      sql<number>`count(*) filter (where score > 0)`.as("count"),
      sql<number>`coalesce(sum(is_winner), 0)`.as("wins"),
      sql<number>`count(*)`.as("genes_published"),
      sql<number>`coalesce(sum(downloads), 0)`.as("total_downloads"),
    ])
    .executeTakeFirstOrThrow();
  const row = {
    ...totals,
    ...developerScores(sum, count, wins),
    arena_wins: wins,
  };
  await db
    .insertInto("developer_reputation")
    .values({ user_id, ...row })
    .onConflict((conflict) => conflict.column("user_id").doUpdateSet(row))
    .execute();
}

/** Of all its versions together. */
async function usesOf(
  { db }: Service,
  { owner_id, name }: GeneKey,
): Promise<Pick<Entry, "downloads" | "calls" | "callers">> {
  const versions = db
    .selectFrom("genes")
    .where("owner_id", "=", owner_id)
    .where("name", "=", name);
  const downloads = await versions
    .select(sql<number>`coalesce(sum(downloads), 0)`.as("downloads"))
    .executeTakeFirstOrThrow();
  const calls = await versions
    .innerJoin("daily_invocations", "daily_invocations.gene_id", "genes.id")
    .select([
      sql<number>`coalesce(sum(calls), 0)`.as("calls"),
      sql<number>`count(distinct user_id)`.as("callers"),
    ])
    .executeTakeFirstOrThrow();
  return { ...downloads, ...calls };
}

/** Of a gene and of its owner, whose lock the transaction must hold. */
export async function refreshReputation(
  service: Service,
  gene: GeneKey,
): Promise<void> {
  const { db } = service;
  const { owner_id, name } = gene;
  const epoch = await currentEpoch(service);
  const change = db
    .updateTable("entries")
    .where("owner_id", "=", owner_id)
    .where("name", "=", name);
  // The mark goes first, so that a change made from now on sets it again.
  const entry = await change
    .set({ epoch })
    .returning("fitness")
    .executeTakeFirst();
  let score = null;
  if (entry) {
    const uses = await usesOf(service, gene);
    ({ score } = geneScores({ fitness: entry.fitness, ...uses }, epoch));
    await change
      .set({ ...uses, score, computed_at: service.now().toISOString() })
      .execute();
  }
  await db
    .updateTable("genes")
    .set({ reputation_score: score })
    .where("owner_id", "=", owner_id)
    .where("name", "=", name)
    .execute();
  await refreshDeveloper(service, owner_id);
}

/** Brings some of the marked entries up to date. True if there may be more. */
export async function refreshStale(service: Service): Promise<boolean> {
  const { db } = service;
  const epoch = await currentEpoch(service);
  const stale = await db
    .selectFrom("entries")
    .select(["owner_id", "name"])
    .where("epoch", "<", epoch)
    .orderBy("epoch")
    .limit(BATCH)
    .execute();
  for (const gene of stale)
    await exclusively(service, ownerLock(gene.owner_id), (locked) =>
      refreshReputation(locked, gene),
    );
  if (stale.length === 0) return false;
  if (stale.length === BATCH) return true;
  await db
    .updateTable("reputation_epochs")
    .set({ finished_at: service.now().toISOString() })
    .where("finished_at", "is", null)
    .where("epoch", "<=", epoch)
    .execute();
  await advanceEpoch(service, epoch);
  return (await currentEpoch(service)) > epoch;
}

/** For a request that changed or reads reputations. What a few batches leave is a worker's to do. */
export async function catchUp(service: Service): Promise<void> {
  for (let batch = 0; batch < 3; batch++)
    if (!(await refreshStale(service))) return;
}

/** After a download or a call has been counted, and outside its transaction. */
export async function geneWasUsed(
  service: Service,
  { owner_id, name }: GeneKey,
): Promise<void> {
  await service.db
    .updateTable("entries")
    .set({ epoch: 0 })
    .where("owner_id", "=", owner_id)
    .where("name", "=", name)
    .execute();
  await catchUp(service);
}
