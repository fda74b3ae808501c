import { z } from "zod";
import {
  cardOf,
  filterGenes,
  GeneCard,
  Search,
} from "../assistants/gene-search.ts";
import { listGenes, Problem } from "../project/genes.ts";
import {
  describeGene,
  GeneDetail,
  GeneSourceFiles,
  PlacedGene,
  placeGene,
  sourceOf,
} from "../registry/browse/detail.ts";
import { locate } from "../registry/browse/places.ts";
import {
  Placings,
  rankEverywhere,
  WideRanking,
} from "../registry/browse/placings.ts";
import { recommend } from "../registry/browse/recommend.ts";
import {
  searchEverywhere,
  SearchResults,
  suggestEverywhere,
  Suggestions,
  WideSearch,
} from "../registry/browse/search.ts";
import { tryGene, Tryout } from "../registry/browse/try-gene.ts";
import { operation } from "./operation.ts";

const Reference = z
  .string()
  .describe(
    "A name, [@owner/]name[@version], shipped:name, an id or a content hash.",
  );

export const searchOperations = {
  "gene.inventory": operation({
    description:
      "The project's genes with the state of their files, by domain and then name.",
    effect: "reads",
    input: Search.pick({ domain: true, fidelity: true }),
    output: z.object({
      root: z.string(),
      genesDir: z.string(),
      genes: z.array(GeneCard),
      problems: z.array(Problem),
    }),
    run(filter, context) {
      const { project } = context.open();
      const { genes, problems } = listGenes(project);
      const cards = filterGenes(genes, filter)
        .map((gene) => cardOf(project, gene))
        .sort(
          (one, other) =>
            Number(one.domain > other.domain) -
            Number(one.domain < other.domain),
        );
      return {
        root: project.root,
        genesDir: project.genesDir,
        genes: cards,
        problems,
      };
    },
  }),

  "gene.search": operation({
    description:
      "Find genes by words of their name, domain and description: the project's, then the registry's, then those that ship.",
    effect: "consults",
    input: WideSearch,
    output: SearchResults,
    run: (search, context) => searchEverywhere(context, search),
  }),

  "gene.detail": operation({
    description:
      "A gene's phenotype as it is written, its README, what it may reach, and its rank.",
    effect: "consults",
    input: z.strictObject({ gene: Reference }),
    output: GeneDetail,
    run: async ({ gene }, context) => describeGene(await locate(context, gene)),
  }),

  "gene.source": operation({
    description: "The source of a gene that need not be installed.",
    effect: "consults",
    input: z.strictObject({ gene: Reference }),
    output: GeneSourceFiles,
    run: async ({ gene }, context) => sourceOf(await locate(context, gene)),
  }),

  "gene.compare": operation({
    description: "What has been measured of some genes, and which to use.",
    effect: "consults",
    input: z.strictObject({ genes: z.array(Reference).min(2).max(20) }),
    output: z.object({
      genes: z.array(PlacedGene),
      recommendation: z.string(),
    }),
    async run(input, context) {
      const genes: PlacedGene[] = [];
      for (const reference of input.genes)
        genes.push(await placeGene(await locate(context, reference)));
      return { genes, recommendation: recommend(genes) };
    },
  }),

  "gene.rankings": operation({
    description:
      "The project's rankings, then the registry's, then the shipped genes, which have none.",
    effect: "consults",
    input: WideRanking,
    output: Placings,
    run: (request, context) => rankEverywhere(context, request),
  }),

  "gene.try": operation({
    description:
      "Rank a published or shipped gene among the project's, on its shared suite. It gets no grant, and nothing is written.",
    effect: "consults",
    input: z.strictObject({
      gene: Reference,
      domain: z.string().optional().describe("By default, the gene's own."),
    }),
    output: Tryout,
    run: ({ gene, domain }, context) => tryGene(context, gene, domain),
  }),

  "domain.suggest": operation({
    description:
      "The domains that suit a description: the project's best first, and then others.",
    effect: "consults",
    input: z.strictObject({ description: z.string().max(10_000) }),
    output: Suggestions,
    run: ({ description }, context) => suggestEverywhere(context, description),
  }),
};
