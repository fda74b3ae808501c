/** Works through the queue: for as long as a server runs, or within a request to the embedded registry. */
import {
  Judge,
  meterVersion,
  readJudgedSuite,
  toFailure,
  type Marks,
} from "@rotifer/engine";
import { setTimeout as sleep } from "node:timers/promises";
import { artifactOf } from "../genes/artifacts.ts";
import type { Service } from "../service.ts";
import {
  abandon,
  claim,
  finish,
  LEASE_MS,
  release,
  renew,
  requeueOtherMeters,
  retryLater,
  type Job,
  type Scope,
} from "./queue.ts";
import { refreshStale } from "./reputation.ts";

export const MOST_ATTEMPTS = 3;
const MOST_MINUTES = 5;
const IDLE_MS = 500;
const AFTER_FAULT_MS = 5000;

function marksOf({ progress }: Job, meter: string): Marks {
  // Only `release` writes it.
  const saved = JSON.parse(progress ?? "null") as {
    meter: string;
    marks: (Marks[number] | null)[];
  } | null;
  return saved?.meter === meter
    ? saved.marks.map((mark) => mark ?? undefined)
    : [];
}

/** Undefined if its gene or suite has gone since the claim. */
async function inputsOf(
  { db }: Service,
  job: Job,
): Promise<{ phenotype: string; text: string; bytes: Buffer } | undefined> {
  const row = await db
    .selectFrom("genes")
    .innerJoin("suites", "suites.domain", "genes.domain")
    .select(["phenotype", "text"])
    .where("genes.id", "=", job.gene_id)
    .executeTakeFirst();
  const bytes = await artifactOf(db, job.gene_id);
  return row && bytes && { ...row, bytes };
}

export async function perform(
  service: Service,
  judge: Judge,
  job: Job,
  stop?: AbortSignal,
): Promise<void> {
  const meter = meterVersion();
  if (job.attempts > MOST_ATTEMPTS) {
    const why = `the process that was measuring it ended or hung, ${MOST_ATTEMPTS} times`;
    return void (await abandon(service, job, meter, why));
  }
  const marks = marksOf(job, meter);
  const lost = new AbortController();
  const overdue = new AbortController();
  const deadline = setTimeout(() => overdue.abort(), MOST_MINUTES * 60_000);
  const heartbeat = setInterval(() => {
    // If the database is away, the lease may still be there when it is back.
    renew(service, job).then(
      (isHeld) => isHeld || lost.abort(),
      (error: unknown) => service.settings.onError?.(error),
    );
  }, LEASE_MS / 5);
  const signal = AbortSignal.any([
    lost.signal,
    overdue.signal,
    ...(stop ? [stop] : []),
  ]);
  try {
    const inputs = await inputsOf(service, job);
    if (!inputs) return;
    const { phenotype, text, bytes } = inputs;
    const judgement = await judge.measure(
      { name: job.name, phenotype: JSON.parse(phenotype), bytes },
      readJudgedSuite(job.domain, text),
      { signal, marks },
    );
    await finish(service, job, meter, judgement);
  } catch (error) {
    if (overdue.signal.aborted) {
      const why = `its cases took more than ${MOST_MINUTES} minutes in all`;
      await abandon(service, job, meter, why);
    } else if (signal.aborted) {
      await release(service, job, { meter, marks });
    } else {
      service.settings.onError?.(error);
      const { reason, message } = toFailure(error);
      // Any other message may tell of the server's insides.
      const why =
        reason === "crashed" || reason === "timeout"
          ? message
          : "the registry failed while measuring it";
      await (job.attempts < MOST_ATTEMPTS
        ? retryLater(service, job, why)
        : abandon(service, job, meter, `${why} (${MOST_ATTEMPTS} attempts)`));
    }
  } finally {
    clearTimeout(deadline);
    clearInterval(heartbeat);
  }
}

/** Does what is due, until nothing is or `stop` says so. Leaves no thread behind. */
export async function workOff(
  service: Service,
  scope: Scope = {},
  stop?: AbortSignal,
): Promise<void> {
  const judge = new Judge();
  try {
    while (!stop?.aborted) {
      const job = await claim(service, scope);
      if (job) await perform(service, judge, job, stop);
      const hasMore = await refreshStale(service);
      if (!job && !hasMore) return;
    }
  } finally {
    judge.close();
  }
}

/** The embedded registry has no daemon, so whoever asks for a result does some of the work. */
export async function lendAHand(
  service: Service,
  scope: Scope,
  ms: number,
  request: AbortSignal,
): Promise<void> {
  if (!service.settings.isEmbedded) return;
  await requeueOtherMeters(service, meterVersion());
  const enough = new AbortController();
  const timer = setTimeout(() => enough.abort(), ms);
  try {
    await workOff(service, scope, AbortSignal.any([enough.signal, request]));
  } finally {
    clearTimeout(timer);
  }
}

/** Works until it is told to stop, and then gives back the job in hand. */
export function startJudging(service: Service): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;
  async function work(): Promise<void> {
    let hasStarted = false;
    while (!signal.aborted) {
      let pause = IDLE_MS;
      try {
        if (!hasStarted) await requeueOtherMeters(service, meterVersion());
        hasStarted = true;
        await workOff(service, {}, signal);
      } catch (error) {
        service.settings.onError?.(error);
        pause = AFTER_FAULT_MS;
      }
      await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  }
  const working = work();
  return {
    stop() {
      stopping.abort();
      return working;
    },
  };
}
