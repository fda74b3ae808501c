/** The graph of a new agent, from genes, a champion or the best of a domain. */
import { z } from "zod";
import { admittedGenes, currentStandings } from "./arena-order.ts";
import {
  compose,
  Composition,
  fitEndToEnd,
  followChampion,
} from "./compose.ts";
import { genesOf } from "./templates.ts";
import { rivalsIn } from "../arena/domains.ts";
import { loadGene } from "../project/genes.ts";
import { Domain, GeneName } from "../project/names.ts";
import { installableGenes, installShipped } from "../project/shipped-genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { AgentGraph, MERGE_STRATEGIES } from "../runtime/graph/model.ts";

const DEFAULT_TOP = 2;

export const AgentRequest = z.strictObject({
  name: GeneName,
  description: z.string().optional(),
  genes: z.array(z.string()).min(1).optional(),
  champion: Domain.optional().describe("Follow this domain's champion."),
  graph: AgentGraph.optional(),
  domain: Domain.optional().describe(
    "Without genes, champion or graph: take the Arena's best of this domain.",
  ),
  top: z.int().positive().optional().describe("How many of them; 2 if absent."),
  composition: Composition.optional().describe(
    "Seq if absent, or TryPool for a domain's best that do not fit end to end.",
  ),
  parMerge: z.enum(MERGE_STRATEGIES).default("first"),
  condition: z.string().optional().describe("For Cond, over `input`."),
  replace: z.boolean().default(false),
});

export async function graphFor(
  workspace: Workspace,
  request: z.infer<typeof AgentRequest>,
): Promise<AgentGraph> {
  const { project } = workspace;
  const { graph, champion, domain, top = DEFAULT_TOP } = request;
  if ([request.genes, champion, graph].filter(Boolean).length > 1) {
    fail("bad-argument", "genes, champion and graph exclude each other", {
      hint: "give one of them",
    });
  }
  if (request.condition !== undefined && request.composition !== "Cond") {
    fail("bad-argument", "only the composition Cond has a condition", {
      hint: "choose Cond, or leave the condition out",
    });
  }
  if (graph) {
    installShipped(project, installableGenes(project, genesOf(graph)));
    return graph;
  }
  if (champion) {
    rivalsIn(project, champion);
    return followChampion(champion);
  }
  const genes =
    request.genes ??
    admittedGenes(await currentStandings(workspace, domain)).slice(0, top);
  const toInstall = installableGenes(project, genes);
  for (const gene of genes)
    if (!toInstall.includes(gene)) loadGene(project, gene);
  // One gene alone would run whatever the condition says.
  const fewest = request.condition === undefined ? 1 : 2;
  if (
    request.composition === "Cond" &&
    (genes.length > 2 || genes.length < fewest)
  ) {
    fail("bad-argument", `Cond takes two genes, not ${genes.length}`, {
      hint: "name the one for true, then the one for false",
    });
  }
  installShipped(project, toInstall);
  const areRivals = domain !== undefined && !request.genes;
  const composition =
    request.composition ??
    (areRivals && !fitEndToEnd(project, genes) ? "TryPool" : "Seq");
  return compose(project, { ...request, genes, composition });
}
