/** Finding the project's genes, with what the Arena knows of them. */
import { uniqBy } from "es-toolkit/array";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { listStandings } from "../arena/domains.ts";
import { Ranking } from "../arena/ranking.ts";
import { findEntry } from "../compiler/compile-source.ts";
import { phenotypeAsWritten } from "../compiler/gene-id.ts";
import { contentHash } from "../compiler/rotifer-hashes.ts";
import { ARTIFACT_FILE, listGenes, type Gene } from "../project/genes.ts";
import { Fidelity } from "../project/phenotype.ts";
import type { Project } from "../project/project.ts";
import type { Workspace } from "../project/workspace.ts";
import { countRuns } from "../store/run-counts.ts";

export const GeneCard = z.object({
  name: z.string(),
  dir: z.string(),
  author: z.string().nullable(),
  domain: z.string(),
  version: z.string(),
  fidelity: Fidelity,
  description: z.string(),
  hasSource: z.boolean(),
  wasmSize: z.int().describe("0 until it is compiled."),
  updatedAt: z.string(),
});
export type GeneCard = z.infer<typeof GeneCard>;

export const RankedGene = GeneCard.extend({
  runs: z.int().describe("How many of its runs the history holds."),
  ranking: Ranking.optional(),
});
export type RankedGene = z.infer<typeof RankedGene>;

export const SearchOrder = z.enum([
  "relevance",
  "newest",
  "popular",
  "fitness",
]);

export const Search = z.strictObject({
  query: z.string().max(1000).default(""),
  domain: z
    .string()
    .optional()
    .describe("Only this domain and those under it."),
  fidelity: z.string().optional(),
  sort: SearchOrder.optional().describe("Relevance with a query, else newest."),
});

export function orderOf({
  query,
  sort,
}: z.infer<typeof Search>): z.infer<typeof SearchOrder> {
  return sort ?? (query.trim() === "" ? "newest" : "relevance");
}

export function cardOf({ root }: Pick<Project, "root">, gene: Gene): GeneCard {
  const { name, dir, phenotype } = gene;
  const entry = findEntry(root, gene);
  const artifact = join(root, dir, ARTIFACT_FILE);
  const times = [gene.phenotypeSource.file, entry ?? dir].map(
    (path) => statSync(join(root, path)).mtimeMs,
  );
  return {
    name,
    dir,
    author: phenotype.author ?? null,
    domain: phenotype.domain,
    version: phenotype.version,
    fidelity: phenotype.fidelity,
    description: phenotype.description ?? "",
    hasSource: entry !== undefined,
    wasmSize: existsSync(artifact) ? statSync(artifact).size : 0,
    updatedAt: new Date(Math.max(...times)).toISOString(),
  };
}

export async function withRankings(
  workspace: Workspace,
  genes: Gene[],
): Promise<RankedGene[]> {
  const [domain, ...others] = new Set(
    genes.map(({ phenotype }) => phenotype.domain),
  );
  if (domain === undefined) return [];
  const { rankings } = await listStandings(
    workspace,
    others.length > 0 ? undefined : domain,
  );
  const runs = countRuns(workspace.store);
  return genes.map((gene) => ({
    ...cardOf(workspace.project, gene),
    runs: runs.get(gene.name) ?? 0,
    ranking: rankings.find(({ geneName }) => geneName === gene.name),
  }));
}

const FILLER = new Set(
  "a an and for from in into is it of on or that the to with".split(" "),
);

function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).filter(
    (word) => !FILLER.has(word),
  );
}

/** So that "slugs" and "slugify" find "slug", and "slu" does too. */
function matches(asked: string, word: string): boolean {
  return word.startsWith(asked) || (word.length >= 4 && asked.startsWith(word));
}

/** Each word of the query counts once, by the most telling place that has it. */
function relevance(query: string[], { name, phenotype }: Gene): number {
  const places = [phenotype.description ?? "", phenotype.domain, name].map(
    wordsOf,
  );
  return query.reduce(
    (sum, asked) =>
      sum +
      1 +
      places.findLastIndex((words) =>
        words.some((word) => matches(asked, word)),
      ),
    0,
  );
}

export function filterGenes(
  genes: Gene[],
  { domain, fidelity }: { domain?: string; fidelity?: string },
): Gene[] {
  return genes.filter(
    ({ phenotype }) =>
      (!domain || `${phenotype.domain}.`.startsWith(`${domain}.`)) &&
      (!fidelity || phenotype.fidelity === fidelity),
  );
}

/** Those that fit the search, each with its relevance. */
export function matchGenes(
  genes: Gene[],
  { query, ...filter }: z.infer<typeof Search>,
): Map<Gene, number> {
  const words = wordsOf(query);
  return new Map(
    filterGenes(genes, filter)
      .map((gene) => [gene, relevance(words, gene)] as const)
      .filter(([, score]) => score > 0 || query.trim() === ""),
  );
}

/** Scores of different domains come from different cases, so each domain stands apart. */
function byStanding(one: RankedGene, other: RankedGene): number {
  const fitnessOf = ({ ranking }: RankedGene): number => ranking?.fitness ?? -1;
  return (
    one.domain.localeCompare(other.domain, "en") ||
    fitnessOf(other) - fitnessOf(one)
  );
}

export async function searchGenes(
  workspace: Workspace,
  search: z.infer<typeof Search>,
): Promise<RankedGene[]> {
  const found = matchGenes(listGenes(workspace.project).genes, search);
  const scores = new Map([...found].map(([{ name }, score]) => [name, score]));
  const merits = {
    relevance: ({ name }: RankedGene): number => scores.get(name) ?? 0,
    newest: ({ updatedAt }: RankedGene): number => Date.parse(updatedAt),
    popular: ({ runs }: RankedGene): number => runs,
    fitness: (): number => 0,
  };
  const merit = merits[orderOf(search)];
  return (await withRankings(workspace, [...found.keys()])).sort(
    (one, other) => merit(other) - merit(one) || byStanding(one, other),
  );
}

export const DomainSuggestion = z.object({
  domain: z.string(),
  description: z.string().describe("That of its most relevant gene."),
  geneCount: z.int(),
});

export function suggestDomains(
  genes: Gene[],
  description: string,
): z.infer<typeof DomainSuggestion>[] {
  const words = wordsOf(description);
  const ranked = genes
    .map((gene) => ({ ...gene.phenotype, score: relevance(words, gene) }))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score);
  return uniqBy(ranked, ({ domain }) => domain).map(
    ({ domain, description }) => ({
      domain,
      description: description ?? "",
      geneCount: genes.filter(({ phenotype }) => phenotype.domain === domain)
        .length,
    }),
  );
}

export function contentHashOf(gene: Gene): string {
  return contentHash(phenotypeAsWritten(gene));
}
