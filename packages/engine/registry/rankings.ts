/** A registry's rankings. */
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Progress } from "../project/workspace.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { BoardRow, Evaluations } from "./arena-wire.ts";
import type { RegistryClient } from "./client.ts";

const FIRST_WORK_MS = 2000;
const MOST_WORK_MS = 2 * 60_000;
const POLL_MS = 400;

const text = z.string().nullable();
const number = z.number().nullable();

export const RegistryRanking = z.object({
  rank: number,
  tier: z.string().describe("verified, under_evaluation or not_evaluated."),
  champion: z.boolean(),
  geneId: z.string(),
  geneName: z.string(),
  geneVersion: text,
  owner: z.string(),
  domain: z.string(),
  fidelity: text,
  passed: number,
  meanFuel: number,
  meanMs: number,
  fitness: number,
  baseFitness: number,
  fidelityDiscount: number,
  safety: number,
  safetyBasis: text.describe(
    '"source", which nothing proves to be what the artifact was built from, or only its "imports".',
  ),
  dataSource: text.describe(
    '"recorded" if it ran on its publisher\'s recordings.',
  ),
  successRate: number,
  latencyScore: number,
  resourceEfficiency: number,
  evaluationMethod: text,
  evaluationN: number,
  uniqueCallers: number,
  invalidationReason: text.describe("Why it has no rank."),
  versionsOnBoard: number,
  reputationScore: number,
  totalCalls: number,
  lastEvaluated: text,
  suiteRevision: number,
  waiting: z
    .number()
    .describe("How many genes of its domain are still to be measured."),
});
export type RegistryRanking = z.infer<typeof RegistryRanking>;

export const RegistryRankings = z.object({
  registry: z.string().describe("What to call it in a sentence."),
  rankings: z.array(RegistryRanking),
  total: z.int(),
});
export type RegistryRankings = z.infer<typeof RegistryRankings>;

const Parts = BoardRow.pick({
  gene_id: true,
  success_rate: true,
  latency_score: true,
  resource_efficiency: true,
});

export function toRegistryRanking(row: BoardRow): RegistryRanking {
  return {
    rank: row.tier_rank ?? null,
    tier: row.tier,
    champion: row.champion ?? false,
    geneId: row.gene_id,
    geneName: row.gene_name,
    geneVersion: row.gene_version ?? null,
    owner: row.owner_username ?? "unknown",
    domain: row.domain,
    fidelity: row.fidelity ?? null,
    passed: row.passed ?? null,
    meanFuel: row.mean_fuel ?? null,
    meanMs: row.mean_ms ?? null,
    fitness: row.fitness_value ?? null,
    baseFitness: row.base_fitness ?? null,
    fidelityDiscount: row.fidelity_discount ?? null,
    safety: row.safety_score ?? null,
    safetyBasis: row.safety_basis ?? null,
    dataSource: row.data_source ?? null,
    successRate: row.success_rate ?? null,
    latencyScore: row.latency_score ?? null,
    resourceEfficiency: row.resource_efficiency ?? null,
    evaluationMethod: row.evaluation_method ?? null,
    evaluationN: row.evaluation_n ?? null,
    uniqueCallers: row.unique_callers ?? null,
    invalidationReason: row.invalidation_reason ?? null,
    versionsOnBoard: row.versions_on_board ?? null,
    reputationScore: row.reputation_score ?? null,
    totalCalls: row.total_calls ?? null,
    lastEvaluated: row.last_evaluated ?? null,
    suiteRevision: row.suite_revision ?? null,
    waiting: row.waiting ?? 0,
  };
}

/** Rotifer Cloud keeps the parts of a score in another table. A ranking does without them. */
async function withParts(
  client: RegistryClient,
  rows: BoardRow[],
): Promise<BoardRow[]> {
  const lacking = rows.filter(({ success_rate }) => success_rate === undefined);
  if (lacking.length === 0) return rows;
  const query = {
    gene_id: `in.(${lacking.map(({ gene_id }) => gene_id).join()})`,
    select: Object.keys(Parts.shape).join(),
  };
  const parts = await client
    .rows("arena_entries", query, Parts)
    .catch((error: unknown) => {
      expectedFailure(error);
      return [];
    });
  return rows.map((row) => ({
    ...row,
    ...parts.find(({ gene_id }) => gene_id === row.gene_id),
  }));
}

/** One page, best first in each domain. */
export async function readRankings(
  client: RegistryClient,
  {
    domain,
    limit,
    offset = 0,
  }: { domain?: string; limit: number; offset?: number },
): Promise<RegistryRankings> {
  const answer = await client.send({
    path: "/rest/v1/rpc/get_arena_leaderboard",
    json: { p_domain: domain ?? null, p_limit: limit, p_offset: offset },
    headers: { prefer: "count=exact" },
    writes: false,
  });
  const rows = await withParts(client, client.parse(answer, z.array(BoardRow)));
  const [, total] =
    /\/(\d{1,15})$/.exec(answer.headers.get("content-range") ?? "") ?? [];
  return {
    registry: client.name,
    rankings: rows.map(toRegistryRanking),
    total: total === undefined ? offset + rows.length : Number(total),
  };
}

export interface Awaited {
  domain: string;
  geneId?: string;
}

export interface Patience {
  waitMs: number;
  signal: AbortSignal | undefined;
  onProgress(progress: Progress): void;
}

function askEvaluations(
  client: RegistryClient,
  { domain, geneId }: Awaited,
  workMs: number,
): Promise<Evaluations> {
  const asked = {
    p_domain: domain,
    p_gene_id: geneId ?? null,
    p_work_ms: Math.ceil(workMs),
  };
  return client.rpc("get_evaluations", asked, Evaluations);
}

/** Undefined from a registry that does not measure, which has no such function. */
export async function readEvaluations(
  client: RegistryClient,
  awaited: Awaited,
): Promise<Evaluations | undefined> {
  try {
    return await askEvaluations(client, awaited, 0);
  } catch (error) {
    if (expectedFailure(error).reason !== "not-found") throw error;
    return undefined;
  }
}

/**
 * Waits until the domain has been measured, or the time is up. The embedded
 * registry works only while it is asked, for longer each time, so that a slow
 * case gets to finish.
 */
export async function awaitEvaluations(
  client: RegistryClient,
  awaited: Awaited,
  { waitMs, signal, onProgress }: Patience,
): Promise<Evaluations> {
  const deadline = performance.now() + waitMs;
  const left = (): number => Math.max(deadline - performance.now(), 0);
  for (let workMs = FIRST_WORK_MS; ; workMs *= 4) {
    const state = await askEvaluations(
      client,
      awaited,
      Math.min(workMs, MOST_WORK_MS, left()),
    );
    signal?.throwIfAborted();
    const { waiting, total } = state;
    if (waiting === 0 || left() < POLL_MS) return state;
    onProgress({
      label: `Waiting for ${client.name} to measure ${awaited.domain}`,
      done: total - waiting,
      total,
    });
    await sleep(POLL_MS, undefined, { signal });
  }
}
