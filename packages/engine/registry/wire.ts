/**
 * What a registry and its clients send each other. Rows are as lenient as
 * Rotifer Cloud's own, and a client ignores fields that it does not know.
 */
import { z } from "zod";

export * from "../account/wire.ts";
export * from "./arena-wire.ts";

/** Who owns all that is in the embedded registry. */
export const LOCAL_USER = {
  id: "00000000-0000-4000-8000-000000000001",
  username: "local",
} as const;

/** The most that our registry takes. Text is counted in characters. */
export const REGISTRY_LIMITS = {
  artifactBytes: 32 * 1024 * 1024,
  jsonBytes: 1024 * 1024,
  description: 4000,
  changelog: 500,
  readme: 200_000,
  query: 500,
  searchPage: 100,
  tablePage: 1000,
} as const;

/** Where a version's artifact is uploaded to, and its `wasm_path`. */
export function artifactPath(
  ownerId: string,
  name: string,
  version: string,
): string {
  return `${ownerId}/${name}/${version}/gene.ir.wasm`;
}

const text = z.string().nullish();
const number = z.number().nullish();

/** One version of a gene. */
export const GeneRow = z.object({
  id: z.string(),
  owner_id: z.string(),
  name: z.string(),
  domain: z.string(),
  version: z.string(),
  fidelity: z.string(),
  description: text,
  phenotype: z.record(z.string(), z.unknown()),
  wasm_path: text,
  wasm_size: number,
  wasm_hash: text,
  content_hash: text,
  downloads: number,
  reputation_score: number,
  previous_version_id: text,
  changelog: text,
  readme: text,
  published: z.boolean(),
  created_at: z.string(),
  updated_at: text,
  profiles: z.object({ username: z.string() }).nullish(),
});
export type GeneRow = z.infer<typeof GeneRow>;

export const SEARCH_SORTS = [
  "relevance",
  "newest",
  "downloads",
  "reputation",
] as const;

/** A gene, as its latest published version, with the downloads of them all. */
export const SearchRow = z.object({
  id: z.string(),
  name: z.string(),
  owner_username: text,
  domain: z.string(),
  version: z.string(),
  fidelity: z.string(),
  description: text,
  wasm_size: number,
  wasm_hash: text,
  content_hash: text,
  previous_version_id: text,
  changelog: text,
  downloads: number,
  reputation_score: number,
  created_at: z.string(),
  updated_at: text,
  rank: number,
  total_count: number,
});
export type SearchRow = z.infer<typeof SearchRow>;

export const DownloadStats = z.object({
  total: z.number(),
  last_7d: z.number(),
  last_30d: z.number(),
  last_90d: z.number(),
});
export type DownloadStats = z.infer<typeof DownloadStats>;

export const ProfileReputation = z.object({
  score: number,
  genes_published: number,
  total_downloads: number,
  arena_wins: number,
});
export type ProfileReputation = z.infer<typeof ProfileReputation>;

export const ProfileRow = z.object({
  id: z.string(),
  username: z.string(),
  avatar_url: text,
  created_at: z.string(),
  developer_reputation: z
    .union([ProfileReputation, z.array(ProfileReputation)])
    .nullish(),
});
export type ProfileRow = z.infer<typeof ProfileRow>;

export const DomainRow = z.object({
  domain: z.string(),
  description: text,
  gene_count: z.number(),
});
export type DomainRow = z.infer<typeof DomainRow>;

/** What unpublishing and republishing answer, in an array of one. */
export const VersionRef = GeneRow.pick({ id: true, name: true, version: true });
export type VersionRef = z.infer<typeof VersionRef>;

export const ToolCallRow = z.object({
  tool_name: z.string(),
  gene_id: text,
  success: z.boolean(),
  latency_ms: number,
});
export type ToolCallRow = z.infer<typeof ToolCallRow>;

export const ContributionRow = z.object({
  gene_id: z.string(),
  total_invocations: z.number(),
  unique_callers: z.number(),
  invocations_last_30d: z.number(),
  derivation_count: z.number(),
  composition_count: z.number(),
  downstream_success_rate: number,
  updated_at: text,
});
export type ContributionRow = z.infer<typeof ContributionRow>;
