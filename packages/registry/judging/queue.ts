/** The jobs that measure genes. Any number of processes may work on them. */
import type { Judgement, Marks } from "@rotifer/engine";
import { sql, type RawBuilder, type UpdateObject } from "kysely";
import { randomUUID } from "node:crypto";
import type { Tables } from "../database/tables.ts";
import { exclusively } from "../database/transactions.ts";
import type { Service } from "../service.ts";
import { domainLock, settleWinner } from "./order.ts";
import type { Entry } from "./tables.ts";

/** A job whose holder has been silent for this long goes to another. */
export const LEASE_MS = 15_000;

export type Job = Pick<
  Entry,
  "gene_id" | "name" | "domain" | "attempts" | "progress"
> & { lease: string };

/** Without either, every job. */
export interface Scope {
  domain?: string;
  geneId?: string;
}

/** The database's own time, since the clocks of replicas differ. SQLite has but one machine. */
function fromNow({ dialect }: Service, ms = 0): RawBuilder<number> {
  return dialect === "postgres"
    ? sql`(extract(epoch from clock_timestamp()) * 1000 + ${ms})::double precision`
    : sql`${Date.now() + ms}`;
}

/** The values that void an entry's result and any claim on it, and queue it if `isDue`. */
export function unjudged(
  service: Service,
  isDue: boolean,
): UpdateObject<Tables, "entries"> {
  return {
    due_at: isDue ? fromNow(service) : null,
    lease: null,
    attempts: 0,
    progress: null,
    status: null,
    admitted: 0,
    passed: null,
    total: null,
    mean_fuel: null,
    mean_ms: null,
    fitness: null,
    safety: null,
    grade: null,
    safety_basis: null,
    data_source: null,
    reason: null,
    meter: null,
    measured_at: null,
    is_winner: 0,
    epoch: 0,
  };
}

/** Takes the job that has been due longest, if there is one. */
export async function claim(
  service: Service,
  { domain, geneId }: Scope = {},
): Promise<Job | undefined> {
  const { db, dialect } = service;
  let due = db
    .selectFrom("entries")
    .select("gene_id")
    .where("due_at", "<=", fromNow(service))
    .orderBy("due_at")
    .limit(1);
  if (domain !== undefined) due = due.where("domain", "=", domain);
  if (geneId !== undefined) due = due.where("gene_id", "=", geneId);
  // An idle replica writes nothing.
  if (!(await due.executeTakeFirst())) return undefined;
  const lease = randomUUID();
  const job = await db
    .updateTable("entries")
    .set((eb) => ({
      lease,
      due_at: fromNow(service, LEASE_MS),
      attempts: eb("attempts", "+", 1),
    }))
    .where(
      "gene_id",
      "=",
      dialect === "postgres" ? due.forUpdate().skipLocked() : due,
    )
    .returning(["gene_id", "name", "domain", "attempts", "progress"])
    .executeTakeFirst();
  return job && { ...job, lease };
}

/** False, and nothing is written, unless the job is still this holder's. */
async function change(
  { db }: Service,
  job: Job,
  values: UpdateObject<Tables, "entries">,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("entries")
    .set(values)
    .where("gene_id", "=", job.gene_id)
    .where("lease", "=", job.lease)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

export function renew(service: Service, job: Job): Promise<boolean> {
  return change(service, job, { due_at: fromNow(service, LEASE_MS) });
}

/** Gives a job back through no fault of the gene's, with what has been measured. */
export function release(
  service: Service,
  job: Job,
  progress: { meter: string; marks: Marks },
): Promise<boolean> {
  return change(service, job, {
    due_at: fromNow(service),
    lease: null,
    attempts: job.attempts - 1,
    progress: JSON.stringify(progress),
  });
}

/** Gives a job back after an attempt that counts. */
export function retryLater(
  service: Service,
  job: Job,
  reason: string,
): Promise<boolean> {
  const due_at = fromNow(service, 1000 * job.attempts);
  return change(service, job, { due_at, lease: null, reason });
}

function conclude(
  service: Service,
  job: Job,
  result: UpdateObject<Tables, "entries">,
): Promise<boolean> {
  return exclusively(service, domainLock(job.domain), async (locked) => {
    const isKept = await change(locked, job, {
      ...unjudged(locked, false),
      ...result,
      measured_at: locked.now().toISOString(),
    });
    if (isKept) await settleWinner(locked, job.domain);
    return isKept;
  });
}

export function finish(
  service: Service,
  job: Job,
  meter: string,
  judgement: Judgement,
): Promise<boolean> {
  return conclude(service, job, {
    status: judgement.status,
    admitted: judgement.admitted ? 1 : 0,
    passed: judgement.passed,
    total: judgement.total,
    mean_fuel: judgement.meanFuel,
    mean_ms: judgement.meanMs,
    fitness: judgement.fitness,
    safety: judgement.safety,
    grade: judgement.grade,
    safety_basis: judgement.safetyBasis,
    data_source: judgement.source,
    // It may quote the artifact, and PostgreSQL holds no NUL.
    reason: judgement.reason?.replaceAll("\0", "").slice(0, 500) ?? null,
    meter,
  });
}

export function abandon(
  service: Service,
  job: Job,
  meter: string,
  why: string,
): Promise<boolean> {
  const reason = `given up on: ${why}`;
  return conclude(service, job, { status: "abandoned", reason, meter });
}

/** Fuel from two versions of the meter does not compare, so an upgrade measures again. */
export async function requeueOtherMeters(
  service: Service,
  meter: string,
): Promise<void> {
  const domains = await service.db
    .selectFrom("entries")
    .select("domain")
    .distinct()
    .where("meter", "!=", meter)
    .execute();
  for (const { domain } of domains) {
    await exclusively(service, domainLock(domain), (locked) =>
      locked.db
        .updateTable("entries")
        .set(unjudged(locked, true))
        .where("domain", "=", domain)
        .where("meter", "!=", meter)
        .execute(),
    );
  }
}
