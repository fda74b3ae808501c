/** Searches the project, the registry and the shipped genes. Each keeps its own order. */
import { z } from "zod";
import {
  DomainSuggestion,
  matchGenes,
  orderOf,
  Search,
  searchGenes,
  suggestDomains,
} from "../../assistants/gene-search.ts";
import { listGenes } from "../../project/genes.ts";
import type { RegistryClient } from "../client.ts";
import { DomainRow, REGISTRY_LIMITS, SearchRow } from "../wire.ts";
import {
  FoundGene,
  fromProject,
  fromRegistry,
  fromShipped,
} from "./found-gene.ts";
import { Page, pageAcross, PageRequest, type Slice } from "./paging.ts";
import {
  Asked,
  askRegistry,
  Origin,
  shippedFor,
  workspaceOf,
  type Browser,
} from "./places.ts";

const WIRE_SORTS = {
  relevance: "relevance",
  newest: "newest",
  popular: "downloads",
  fitness: "reputation",
};

export const WideSearch = Search.extend({
  ...PageRequest.shape,
  origin: Origin.optional().describe("Only there."),
});
type WideSearch = z.infer<typeof WideSearch>;

export const SearchResults = Page.extend({ genes: z.array(FoundGene) });

/** The first words say what is meant, and a registry takes only so many. */
function startOf(text: string, length: number): string {
  return text.trim().slice(0, length).toWellFormed();
}

async function searchRegistry(
  client: RegistryClient,
  search: WideSearch,
  offset: number,
  limit: number,
): Promise<Slice<FoundGene>> {
  const rows = await client.rpc(
    "search_genes",
    {
      p_query: startOf(search.query, REGISTRY_LIMITS.query) || null,
      p_domain: search.domain || null,
      p_fidelity: search.fidelity || null,
      p_sort: WIRE_SORTS[orderOf(search)],
      p_limit: limit,
      p_offset: offset,
    },
    z.array(SearchRow),
  );
  return {
    items: rows.map(fromRegistry),
    total: Math.trunc(
      rows[0]?.total_count ?? (rows.length && offset + rows.length),
    ),
  };
}

export async function searchEverywhere(
  browser: Browser,
  search: WideSearch,
): Promise<z.infer<typeof SearchResults>> {
  const { origin } = search;
  const workspace =
    origin === "project" ? browser.open() : workspaceOf(browser);
  const own =
    workspace && (origin ?? "project") === "project"
      ? await searchGenes(workspace, search)
      : [];
  const shipped = [
    ...matchGenes(shippedFor(workspace?.project, origin), search),
  ]
    .sort(([, one], [, other]) => other - one)
    .map(([gene]) => fromShipped(gene));
  const { items, ...page } = await pageAcross(browser, search, {
    project: own.map(fromProject),
    registry: (client, offset, limit) =>
      searchRegistry(client, search, offset, limit),
    shipped,
  });
  return { genes: items, ...page };
}

const Suggestion = DomainSuggestion.extend({
  geneCount: z.int().describe("In the first of its origins."),
  origins: z.array(Origin),
});
type Suggestion = z.infer<typeof Suggestion>;

export const Suggestions = Asked.extend({ suggestions: z.array(Suggestion) });

export async function suggestEverywhere(
  browser: Browser,
  description: string,
): Promise<z.infer<typeof Suggestions>> {
  const project = workspaceOf(browser)?.project;
  const { found = [], ...asked } = await askRegistry(
    browser,
    undefined,
    (client) =>
      client.rpc(
        "suggest_domain",
        { p_description: startOf(description, REGISTRY_LIMITS.description) },
        z.array(DomainRow),
      ),
  );
  const parts = {
    project: suggestDomains(
      project ? listGenes(project).genes : [],
      description,
    ),
    registry: found.map((row) => ({
      domain: row.domain,
      description: row.description ?? "",
      geneCount: Math.trunc(row.gene_count),
    })),
    shipped: suggestDomains(shippedFor(project, undefined), description),
  };
  const byDomain = new Map<string, Suggestion>();
  for (const origin of Origin.options) {
    for (const one of parts[origin]) {
      const known = byDomain.get(one.domain);
      if (known) known.origins.push(origin);
      else byDomain.set(one.domain, { ...one, origins: [origin] });
    }
  }
  return { suggestions: [...byDomain.values()], ...asked };
}
