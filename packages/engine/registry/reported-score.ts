/**
 * For a registry that believes its clients: real measurements of the published
 * artifact, in version 3 of Rotifer's formula. Our own F(g) is on another
 * scale, and is never sent.
 */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { openPublished, replaysOf, scanPublished } from "../arena/published.ts";
import { LEAST_SAFETY } from "../arena/ranking.ts";
import { formatScore } from "../presentation/amounts.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { DEFAULT_LIMITS } from "../runtime/limits.ts";
import { generateInput } from "../testing/generate-input.ts";
import {
  runCase,
  type Bench,
  type CaseResult,
  type Outcome,
} from "../testing/run-case.ts";
import { DEFAULT_SUITE_CONFIG } from "../testing/suite.ts";
import { toTrial } from "../testing/trials.ts";
import type { RegistryClient } from "./client.ts";
import { downloadArtifact } from "./download.ts";
import type { PublishedGene } from "./resolve.ts";

const RUNS = [0, 1, 2];
const REFERENCE_WAIT_MS = 5000;
const LEAST_SAMPLE = 5;
const FIXED_REFERENCE = { l_ref_ms: 1000, cost_ref: 10_000 };
/** log2(1 + C_util) × (1 + R_rob) / 2, both of which Rotifer fixes at 0.5. */
const FIXED_FACTOR = (Math.log2(1.5) * 1.5) / 2;
const FIDELITY_FACTOR = { Native: 1, Hybrid: 0.85, Wrapped: 0.7 };

const FAILURE_KINDS: Partial<Record<Outcome, string>> = {
  "out-of-fuel": "fuel-exhausted",
  "out-of-memory": "memory-exceeded",
  timeout: "timeout",
};

const Reference = z.object({
  l_ref_ms: z.coerce.number().positive(),
  cost_ref: z.coerce.number().positive(),
  sample_genes: z.coerce.number(),
});

export const ReportedScore = z.object({
  fitness_value: z.number(),
  base_fitness: z.number(),
  fidelity_discount: z.number(),
  safety_score: z.number(),
  success_rate: z.number(),
  latency_score: z.number(),
  resource_efficiency: z.number(),
  evaluation_method: z.literal("sandbox"),
  evaluation_n: z.int(),
});
export type ReportedScore = z.infer<typeof ReportedScore>;

async function referenceFor(
  client: RegistryClient,
  { domain, fidelity }: PublishedGene,
): Promise<typeof FIXED_REFERENCE> {
  try {
    const [found] = await client.rpc(
      "get_fitness_reference",
      { p_domain: domain, p_fidelity: fidelity },
      z.array(Reference),
      { withinMs: REFERENCE_WAIT_MS },
    );
    return found && found.sample_genes >= LEAST_SAMPLE
      ? found
      : FIXED_REFERENCE;
  } catch (error) {
    expectedFailure(error);
    return FIXED_REFERENCE;
  }
}

interface Run {
  sandbox_success: boolean;
  output_schema_valid: boolean;
  latency_ms: number;
  resource_cost: number;
  failure_kind: string | null;
}

/** In that formula, a run that did not finish took no time and no fuel. */
function toRun({ outcome, durationMs, fuel }: CaseResult): Run {
  const hasFinished = ["passed", "invalid-output", "refused"].includes(outcome);
  return {
    sandbox_success: hasFinished,
    output_schema_valid: outcome === "passed",
    latency_ms: hasFinished ? durationMs : 0,
    resource_cost: hasFinished ? fuel : 0,
    failure_kind: hasFinished ? null : (FAILURE_KINDS[outcome] ?? "crash"),
  };
}

/** Gives what was sent, or else why nothing was. */
export async function reportScore(
  bench: Bench,
  client: RegistryClient,
  row: PublishedGene,
): Promise<ReportedScore | string> {
  const published = openPublished(
    row.name,
    row.phenotype,
    await downloadArtifact(client, row),
  );
  const { inputSchema, fidelity } = published.gene.phenotype;
  const trial = toTrial(
    { limits: DEFAULT_LIMITS },
    "generated",
    DEFAULT_SUITE_CONFIG,
    RUNS.map((n) => ({ input: generateInput(inputSchema, n) })),
  );
  const replayOf = replaysOf(published);
  const runs: Run[] = [];
  for (const testCase of trial.cases) {
    const { result } = await runCase(
      bench,
      published,
      trial,
      testCase,
      replayOf(testCase.input),
    );
    if (result.outcome === "not-recorded")
      return "it reaches outside the sandbox, and has no recordings for that registry's three inputs";
    runs.push(toRun(result));
  }
  const mean = (of: (run: Run) => number): number =>
    runs.reduce((sum, run) => sum + of(run), 0) / runs.length;
  const success_rate = mean((run) => Number(run.output_schema_valid));
  const safety_score = success_rate * (await scanPublished(published)).safety;
  if (safety_score < LEAST_SAFETY) {
    const passed = runs.filter((run) => run.output_schema_valid).length;
    return `by that registry's rule its V(g) is ${formatScore(safety_score)}, under ${LEAST_SAFETY}, with ${passed} of ${runs.length} generated inputs answered`;
  }

  const { l_ref_ms, cost_ref } = await referenceFor(client, row);
  const latency_score = 1 / (1 + mean((run) => run.latency_ms) / l_ref_ms);
  const resource_efficiency =
    1 / (1 + mean((run) => run.resource_cost) / cost_ref);
  const base_fitness =
    success_rate * FIXED_FACTOR * latency_score * resource_efficiency;
  const score: ReportedScore = {
    fitness_value: base_fitness * FIDELITY_FACTOR[fidelity],
    base_fitness,
    fidelity_discount: FIDELITY_FACTOR[fidelity],
    safety_score,
    success_rate,
    latency_score,
    resource_efficiency,
    evaluation_method: "sandbox",
    evaluation_n: runs.length,
  };
  const { id: gene_id, domain } = row;
  await client.send({
    path: "/rest/v1/arena_entries",
    json: { gene_id, domain, ...score },
    headers: { prefer: "return=representation,resolution=merge-duplicates" },
    signIn: "required",
  });
  const submission_id = randomUUID();
  await client.send({
    path: "/rest/v1/arena_evaluation_runs",
    json: runs.map((run, run_index) => ({
      gene_id,
      submission_id,
      run_index,
      ...run,
    })),
    headers: { prefer: "return=minimal" },
    signIn: "required",
  });
  return score;
}
