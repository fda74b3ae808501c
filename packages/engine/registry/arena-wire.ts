/** The part of the wire protocol that is about rankings, suites and reputation. */
import { z } from "zod";

const text = z.string().nullish();
const number = z.number().nullish();

export const BoardRow = z.object({
  tier: z.string(),
  tier_rank: number,
  gene_id: z.string(),
  gene_name: z.string(),
  gene_version: text,
  owner_username: text,
  domain: z.string(),
  fidelity: text,
  fitness_value: number,
  base_fitness: number,
  fidelity_discount: number,
  safety_score: number,
  evaluation_method: text,
  evaluation_n: number,
  unique_callers: number,
  invalidation_reason: text,
  total_calls: number,
  last_evaluated: text,
  versions_on_board: number,
  // The rest come only from a registry that measures.
  success_rate: number,
  latency_score: number,
  resource_efficiency: number,
  reputation_score: number,
  champion: z.boolean().optional(),
  /** How many genes of its domain are still to be measured. */
  waiting: number,
  suite_revision: number,
  passed: number,
  mean_fuel: number,
  mean_ms: number,
  grade: text,
  safety_basis: text,
  data_source: text,
});
export type BoardRow = z.infer<typeof BoardRow>;

/** How far a domain's measuring has come. A registry that answers this measures for itself. */
export const Evaluations = z.object({
  waiting: z.int(),
  total: z.int(),
  entry: BoardRow.nullable(),
});
export type Evaluations = z.infer<typeof Evaluations>;

export const SuiteRow = z.object({
  domain: z.string(),
  revision: z.int(),
  hash: z.string(),
  cases: z.int(),
  pushed_by: z.string(),
  pushed_at: z.string(),
  text: z.string(),
});
export type SuiteRow = z.infer<typeof SuiteRow>;

export const GeneReputationRow = z.object({
  score: z.number(),
  arena_score: number,
  usage_score: number,
  stability_score: number,
  epoch: number,
  computed_at: text,
  genes: z.object({ name: z.string() }).nullish(),
});
export type GeneReputationRow = z.infer<typeof GeneReputationRow>;

export const DeveloperRow = z.object({
  user_id: z.string(),
  username: text,
  avatar_url: text,
  score: number,
  genes_published: number,
  total_downloads: number,
  arena_wins: number,
  community_bonus: number,
});
export type DeveloperRow = z.infer<typeof DeveloperRow>;
