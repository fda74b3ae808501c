/** The tools that find genes, and say what is known of them. */
import { catalogue, fail, type OutputOf } from "@rotifer/engine";
import { join } from "node:path";
import { z } from "zod";
import { PAGE_CHARACTERS, pageInput, pageOf, PageOutput } from "../paging.ts";
import { tool } from "../tool.ts";
import { noticeOf, OriginFilter, Placing, toPlacing } from "./placings.ts";
import { FidelityFilter, Problems, summarise, toProblems } from "./shapes.ts";

const DomainFilter = z
  .string()
  .optional()
  .describe("Only this domain and those under it.");

const Gene = catalogue["gene.search"].output.shape.genes.element
  .omit({ reference: true, runs: true, ranking: true })
  .extend({
    rank: z.int().nullable().describe("In the project's Arena."),
    fitness: z.number().nullable(),
    champion: z.boolean(),
  });

function toGene(
  gene: OutputOf<"gene.search">["genes"][number],
): z.infer<typeof Gene> {
  const { owner, description, changelog, ranking } = gene;
  return {
    ...gene,
    owner: summarise(owner),
    changelog: changelog && summarise(changelog),
    description: summarise(description),
    rank: ranking?.rank ?? null,
    fitness: ranking?.fitness ?? null,
    champion: ranking?.champion ?? false,
  };
}

export const listLocalGenes = tool({
  name: "list_local_genes",
  title: "List genes",
  description:
    "List the project's genes, by domain and then name, and the files that do not load.",
  uses: ["gene.inventory"],
  input: {
    domain: DomainFilter,
    fidelity: FidelityFilter,
    ...pageInput(50, 200),
  },
  output: {
    projectRoot: z.string(),
    genesDir: z.string(),
    genes: z.array(
      Gene.pick({
        name: true,
        domain: true,
        fidelity: true,
        version: true,
        description: true,
      }).extend({
        path: z.string(),
        author: z.string().nullable(),
        hasSource: z.boolean(),
        hasWasm: z.boolean(),
      }),
    ),
    problems: Problems,
    ...PageOutput.shape,
  },
  async run({ domain, fidelity, ...request }, { perform }) {
    const { root, genesDir, genes, problems } = await perform(
      "gene.inventory",
      { domain, fidelity },
    );
    const { items, ...page } = pageOf(genes, request);
    return {
      projectRoot: root,
      genesDir: join(root, genesDir),
      genes: items.map((gene) => ({
        ...gene,
        description: summarise(gene.description),
        path: join(root, gene.dir),
        hasWasm: gene.wasmSize > 0,
      })),
      problems: toProblems(problems),
      ...page,
    };
  },
});

export const searchGenes = tool({
  name: "search_genes",
  title: "Search genes",
  description:
    "Find genes by words of their name, domain and description: the project's, then published and shipped ones, which install_gene installs. Search before you write a new one.",
  uses: ["gene.search"],
  input: {
    query: z.string().optional(),
    domain: DomainFilter,
    fidelity: FidelityFilter,
    sort: z.enum(["relevance", "newest", "popular", "fitness"]).optional(),
    origin: OriginFilter,
    ...pageInput(20, 50),
  },
  output: {
    genes: z.array(Gene),
    ...PageOutput.shape,
    notice: z.string().optional(),
  },
  async run({ project_root: _root, ...search }, { perform }) {
    const found = await perform("gene.search", search);
    return {
      ...found,
      genes: found.genes.map(toGene),
      notice: noticeOf(found),
    };
  },
});

export const getGeneDetail = tool({
  name: "get_gene_detail",
  title: "Describe a gene",
  description:
    "A gene's phenotype, with its input and output schemas, and its place in the Arena.",
  uses: ["gene.detail"],
  input: {
    gene_id: z
      .string()
      .optional()
      .describe("A name, @owner/name or an id from search_genes."),
    content_hash: z.string().optional().describe("In place of gene_id."),
  },
  output: {
    ...Gene.shape,
    contentHash: z.string().nullable(),
    wasmHash: z.string().nullable(),
    wasmPath: z.string().nullable(),
    phenotype: z
      .unknown()
      .describe("Null if it is too long; read_gene gives it in parts."),
    ranking: Placing,
  },
  async run({ gene_id, content_hash }, { perform }) {
    const gene =
      content_hash ??
      gene_id ??
      fail("bad-argument", "gene_id is missing", {
        hint: "give a name from search_genes or list_local_genes",
      });
    const detail = await perform("gene.detail", { gene });
    const { phenotype, placing } = detail;
    return {
      ...detail,
      ...toGene(detail),
      phenotype:
        JSON.stringify(phenotype).length > PAGE_CHARACTERS ? null : phenotype,
      ranking: toPlacing(placing),
    };
  },
});

export const compareGenes = tool({
  name: "compare_genes",
  title: "Compare genes",
  description:
    "Compare genes by what has been measured: cases passed, fuel, fitness and safety.",
  uses: ["gene.compare"],
  input: {
    gene_ids: z.array(z.string()).min(2).max(5).describe("Names or ids."),
  },
  output: {
    comparison: z.array(
      Placing.extend(
        Gene.pick({ reputationScore: true, downloads: true }).shape,
      ),
    ),
    recommendation: z.string(),
  },
  async run({ gene_ids }, { perform }) {
    const { genes, recommendation } = await perform("gene.compare", {
      genes: gene_ids,
    });
    return {
      comparison: genes.map(({ placing, reputationScore, downloads }) => ({
        ...toPlacing(placing),
        reputationScore,
        downloads,
      })),
      recommendation,
    };
  },
});

export const suggestDomain = tool({
  name: "suggest_domain",
  title: "Suggest a domain",
  description:
    "The domains that suit a job. A new gene that joins one competes with its genes.",
  uses: ["domain.suggest"],
  input: { description: z.string().describe("What the gene does.") },
  output: {
    suggestions: z.array(
      z.object({
        domain: z.string(),
        description: z.string(),
        geneCount: z.int(),
        origins: z.array(z.string()),
      }),
    ),
    count: z.int(),
    notice: z.string().optional(),
  },
  async run({ description }, { perform }) {
    const found = await perform("domain.suggest", { description });
    const suggestions = found.suggestions
      .slice(0, 10)
      .map((one) => ({ ...one, description: summarise(one.description) }));
    return { suggestions, count: suggestions.length, notice: noticeOf(found) };
  },
});
