/** The rankings of the project, of the registry and of the shipped genes, which are never merged. */
import { z } from "zod";
import { listStandings } from "../../arena/domains.ts";
import type { Ranking } from "../../arena/ranking.ts";
import { listGenes } from "../../project/genes.ts";
import type { Workspace } from "../../project/workspace.ts";
import { fail } from "../../runtime/failure.ts";
import type { RegistryClient } from "../client.ts";
import {
  readEvaluations,
  readRankings,
  RegistryRanking,
  toRegistryRanking,
} from "../rankings.ts";
import { REGISTRY_LIMITS } from "../wire.ts";
import { fromShipped, type FoundGene } from "./found-gene.ts";
import { Page, pageAcross, PageRequest } from "./paging.ts";
import { Origin, shippedFor, workspaceOf, type Browser } from "./places.ts";

const number = z.number().nullable();

export const Placing = z.object({
  origin: Origin,
  rank: number.describe("Among the genes of its domain and its origin."),
  geneId: z.string(),
  geneName: z.string(),
  reference: z.string(),
  domain: z.string(),
  fidelity: z.string(),
  champion: z.boolean(),
  verified: z
    .boolean()
    .describe(
      "Whether it was measured here or by the registry, and not merely reported.",
    ),
  passed: number,
  total: z.number(),
  meanFuel: number,
  fitness: number,
  safety: number,
  basis: z
    .string()
    .describe(
      "Whose cases: shared, own, generated, registry, reported or none.",
    ),
  reason: z
    .string()
    .nullable()
    .describe("Why it has no rank, or why its score may mislead."),
  entry: RegistryRanking.optional().describe("All that the registry says."),
});
export type Placing = z.infer<typeof Placing>;

export function placedInProject(row: Ranking): Placing {
  return Placing.parse({
    ...row,
    origin: "project",
    geneId: row.geneName,
    reference: row.geneName,
    verified: row.status === "measured",
  });
}

function whyUnsure(entry: RegistryRanking, verified: boolean): string | null {
  if (!verified && entry.fitness !== null)
    return "unverified: its publisher reported this score, and the registry did not measure it";
  if (entry.rank !== null)
    return entry.dataSource === "recorded"
      ? "measured on its publisher's recordings"
      : null;
  return entry.invalidationReason
    ? `the registry says: ${entry.invalidationReason}`
    : "the registry has not measured it yet";
}

function placedInRegistry(entry: RegistryRanking): Placing {
  // Rotifer Cloud calls a publisher's own measurement verified too, but has no suite to name.
  const verified = entry.tier === "verified" && entry.suiteRevision !== null;
  const unmeasured = entry.fitness === null ? "none" : "reported";
  return Placing.parse({
    ...entry,
    origin: "registry",
    reference: `@${entry.owner}/${entry.geneName}`,
    fidelity: entry.fidelity ?? "Unknown",
    verified,
    total: entry.evaluationN ?? 0,
    basis: verified ? "registry" : unmeasured,
    reason: whyUnsure(entry, verified),
    entry,
  });
}

/** Of a gene that no Arena has measured. */
export function unplaced(gene: FoundGene): Placing {
  return Placing.parse({
    ...gene,
    rank: null,
    geneId: gene.id,
    geneName: gene.name,
    champion: false,
    verified: false,
    passed: null,
    total: 0,
    meanFuel: null,
    fitness: null,
    safety: null,
    basis: "none",
    reason:
      gene.origin === "shipped"
        ? "not measured until it is tried or installed"
        : "this version is not in the registry's ranking",
  });
}

export async function placingOf(
  client: RegistryClient,
  gene: FoundGene,
): Promise<Placing> {
  const { domain, id: geneId } = gene;
  const state = await readEvaluations(client, { domain, geneId });
  const isSettled = state && (state.waiting === 0 || client.isRemote);
  // A look at the whole ranking is also what has the embedded registry catch up.
  const listed = isSettled
    ? []
    : (
        await readRankings(client, {
          domain,
          limit: REGISTRY_LIMITS.searchPage,
        })
      ).rankings;
  const entry =
    listed.find((row) => row.geneId === geneId) ??
    (state?.entry && toRegistryRanking(state.entry));
  return entry ? placedInRegistry(entry) : unplaced(gene);
}

export const WideRanking = PageRequest.extend({
  domain: z.string().max(300).optional(),
  origin: Origin.optional().describe("Only there."),
});

export const Placings = Page.extend({
  rankings: z
    .array(Placing)
    .describe("Origin by origin, domain by domain, best first."),
});

async function ownPlacings(
  workspace: Workspace,
  domain: string | undefined,
): Promise<Placing[]> {
  const { genes } = listGenes(workspace.project);
  if (domain && !genes.some(({ phenotype }) => phenotype.domain === domain))
    return [];
  return (await listStandings(workspace, domain)).rankings.map(placedInProject);
}

export async function rankEverywhere(
  browser: Browser,
  request: z.infer<typeof WideRanking>,
): Promise<z.infer<typeof Placings>> {
  const { origin } = request;
  const domain = request.domain || undefined;
  const workspace =
    origin === "project" ? browser.open() : workspaceOf(browser);
  const { items, ...page } = await pageAcross(browser, request, {
    project:
      workspace && (origin ?? "project") === "project"
        ? await ownPlacings(workspace, domain)
        : [],
    async registry(client, offset, limit) {
      const { rankings, total } = await readRankings(client, {
        domain,
        offset,
        limit,
      });
      return { items: rankings.map(placedInRegistry), total };
    },
    shipped: shippedFor(workspace?.project, origin)
      .filter(({ phenotype }) => !domain || phenotype.domain === domain)
      .map((gene) => unplaced(fromShipped(gene)))
      .sort((one, other) => one.domain.localeCompare(other.domain, "en")),
  });
  if (domain && !origin && page.total === 0 && !page.registryError) {
    fail("not-found", `no gene has the domain ${JSON.stringify(domain)}`, {
      hint: "leave the domain out to see them all",
    });
  }
  return { rankings: items, ...page };
}
