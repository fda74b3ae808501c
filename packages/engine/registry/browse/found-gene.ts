/** One shape for a gene of the project, of the registry, or that ships. */
import { z } from "zod";
import { cardOf, type RankedGene } from "../../assistants/gene-search.ts";
import { Ranking } from "../../arena/ranking.ts";
import { SHIPPED_PREFIX } from "../../presentation/origins.ts";
import type { Gene } from "../../project/genes.ts";
import { shippedProject } from "../../project/shipped-genes.ts";
import { ownerOf } from "../resolve.ts";
import { GeneRow, type SearchRow } from "../wire.ts";
import { Origin } from "./places.ts";

export const FoundGene = z.object({
  origin: Origin,
  id: z.string().describe("Means this gene and this version, and no other."),
  reference: z.string().describe("What to call it, such as @owner/name."),
  name: z.string(),
  owner: z.string(),
  domain: z.string(),
  version: z.string(),
  fidelity: z.string(),
  description: z.string(),
  wasmSize: z.number().describe("0 until it is compiled."),
  downloads: z.number().describe("0 outside the registry."),
  reputationScore: z.number().nullable(),
  previousVersionId: z.string().nullable(),
  changelog: z.string().nullable(),
  createdAt: z.string().nullable(),
  updatedAt: z.string(),
  runs: z.int().optional().describe("How many the project's history holds."),
  ranking: Ranking.optional().describe("In the project's Arena."),
});
export type FoundGene = z.infer<typeof FoundGene>;

export function fromProject({
  author,
  dir: _dir,
  hasSource: _hasSource,
  ...gene
}: Omit<RankedGene, "runs">): FoundGene {
  return {
    origin: "project",
    id: gene.name,
    reference: gene.name,
    owner: author ?? "unknown",
    ...gene,
    downloads: 0,
    reputationScore: null,
    previousVersionId: null,
    changelog: null,
    createdAt: null,
  };
}

export function fromShipped(gene: Gene): FoundGene {
  const id = SHIPPED_PREFIX + gene.name;
  const card = cardOf(shippedProject(), gene);
  return { ...fromProject(card), origin: "shipped", id, reference: id };
}

/** A version's row, without its largest part. */
export const Summary = GeneRow.omit({ phenotype: true });
export type Summary = z.infer<typeof Summary>;

export function fromRegistry(row: SearchRow | Summary): FoundGene {
  const owner =
    "owner_id" in row ? ownerOf(row) : (row.owner_username ?? "unknown");
  return {
    origin: "registry",
    id: row.id,
    reference: `@${owner}/${row.name}`,
    name: row.name,
    owner,
    domain: row.domain,
    version: row.version,
    fidelity: row.fidelity,
    description: row.description ?? "",
    wasmSize: row.wasm_size ?? 0,
    downloads: row.downloads ?? 0,
    reputationScore: row.reputation_score ?? null,
    previousVersionId: row.previous_version_id ?? null,
    changelog: row.changelog ?? null,
    createdAt: row.created_at,
    updatedAt: row.updated_at ?? row.created_at,
  };
}
