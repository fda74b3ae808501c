import { statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import {
  agentPath,
  calleesOf,
  checkNameIsFree,
  findAgent,
  listAgents,
  loadAgent,
  agentRename,
  replaceAgent,
  restoreAgent,
  trashAgent,
  writeAgent,
  type Agent,
} from "../agents/agent-files.ts";
import { admittedGenes, currentStandings } from "../agents/arena-order.ts";
import {
  compose,
  Composition,
  fitEndToEnd,
  followChampion,
} from "../agents/compose.ts";
import { genesOf } from "../agents/templates.ts";
import { rivalsIn } from "../arena/domains.ts";
import {
  compositionOf,
  CompositionSummary,
} from "../assistants/composition.ts";
import {
  offerRename,
  restoreOffer,
  trashWithOffer,
} from "../assistants/offer-list.ts";
import { loadGene, Problem } from "../project/genes.ts";
import { Domain, GeneName } from "../project/names.ts";
import type { Project } from "../project/project.ts";
import { installableGenes, installShipped } from "../project/shipped-genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { AgentGraph, MERGE_STRATEGIES } from "../runtime/graph/model.ts";
import { renameAgentRuns } from "../store/agent-runs.ts";
import { operation } from "./operation.ts";
import { changeFiles } from "../project/file-changes.ts";

const DEFAULT_TOP = 2;

export const AgentRef = z.string().min(1).describe("The name of an agent.");
const Version = z.string().describe("Identifies the contents of its file.");

const AgentSummary = z.object({
  name: z.string(),
  id: z.string().describe("Its name, or the id of one of Rotifer's records."),
  path: z.string(),
  version: Version,
  origin: z
    .enum(["workbench", "rotifer"])
    .describe("Saving one of Rotifer's records writes a file in agents/."),
  description: z.string(),
  state: z.string(),
  createdAt: z.string(),
  genome: z.array(z.string()).describe("The genes that it names."),
  champions: z.array(z.string()).describe("The domains that it follows."),
  composition: CompositionSummary,
  strategy: z.string(),
  nodeCount: z.int(),
});
export type AgentSummary = z.infer<typeof AgentSummary>;

function summarise({ root }: Project, agent: Agent): AgentSummary {
  const { name, path, version, graph, record } = agent;
  const callees = calleesOf(graph);
  const stats = statSync(join(root, path));
  return {
    name,
    id: record?.id ?? name,
    path,
    version,
    origin: record ? "rotifer" : "workbench",
    description: graph.description ?? "",
    state: record?.state ?? "Active",
    createdAt: record?.createdAt ?? stats.mtime.toISOString(),
    genome: genesOf(graph),
    champions: callees.flatMap((callee) =>
      callee.kind === "champion" && callee.domain ? [callee.domain] : [],
    ),
    composition: compositionOf(agent),
    strategy: record?.strategy ?? "manual",
    nodeCount: graph.nodes.length,
  };
}

const Creation = z.strictObject({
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

async function graphFor(
  workspace: Workspace,
  request: z.infer<typeof Creation>,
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

export const agentOperations = {
  "agent.list": operation({
    description: "List the project's agents, and the files that do not load.",
    effect: "reads",
    input: z.strictObject({
      graphs: z.boolean().default(false).describe("Give each one's graph."),
    }),
    output: z.object({
      agents: z.array(AgentSummary.extend({ graph: AgentGraph.optional() })),
      problems: z.array(Problem),
    }),
    run({ graphs }, context) {
      const { project } = context.open();
      const { agents, problems } = listAgents(project);
      return {
        agents: agents.map((agent) => ({
          ...summarise(project, agent),
          ...(graphs && { graph: agent.graph }),
        })),
        problems,
      };
    },
  }),

  "agent.read": operation({
    description: "Read an agent's graph.",
    effect: "reads",
    input: z.strictObject({ name: AgentRef }),
    output: AgentSummary.extend({ graph: AgentGraph }),
    run({ name }, context) {
      const { project } = context.open();
      const agent = loadAgent(project, name);
      return { ...summarise(project, agent), graph: agent.graph };
    },
  }),

  "agent.save": operation({
    description:
      "Save an agent's graph, finished or not, unless its file has changed since it was read.",
    effect: "writes",
    input: z.strictObject({
      name: AgentRef,
      graph: AgentGraph,
      baseVersion: Version.nullable().describe(
        "The version being replaced; null for a new agent.",
      ),
    }),
    output: z.object({ path: z.string(), version: Version }),
    run({ name, graph, baseVersion }, context) {
      const { project, store } = context.open();
      const path = agentPath(name);
      return store.exclusively(() => {
        const old = findAgent(project, name);
        if ((old?.version ?? null) !== baseVersion) {
          fail(
            "changed-on-disk",
            `${old?.path ?? path} has changed on disk since it was opened`,
            { hint: "compare the two, then save again" },
          );
        }
        return { path, version: writeAgent(project, name, graph, old) };
      });
    },
  }),

  "agent.create": operation({
    description:
      "Make an agent from genes, from a domain's champion, from the Arena's best, or from a whole graph. A shipped gene that the project lacks is installed.",
    effect: "writes",
    input: Creation,
    output: AgentSummary.extend({
      graph: AgentGraph,
      replaced: z
        .string()
        .nullable()
        .describe("Where the file that it replaced is kept."),
    }),
    async run(request, context) {
      const workspace = context.open();
      const { project, store } = workspace;
      const { name, description, replace } = request;
      if (!replace) checkNameIsFree(project, name);
      const made = await graphFor(workspace, request);
      return store.exclusively(() => {
        if (!replace) checkNameIsFree(project, name);
        const graph = AgentGraph.parse({
          ...made,
          description: description ?? made.description,
        });
        const replaced = replaceAgent(project, name, graph);
        const agent = loadAgent(project, name);
        return { ...summarise(project, agent), graph: agent.graph, replaced };
      });
    },
  }),

  "agent.rename": operation({
    description: "Rename an agent. The agents that call it follow.",
    effect: "writes",
    input: z.strictObject({ name: AgentRef, newName: GeneName }),
    output: AgentSummary,
    run({ name, newName }, context) {
      const workspace = context.open();
      const { project, store } = workspace;
      store.exclusively(() => {
        renameAgentRuns(store, name, newName);
        changeFiles(workspace, [
          ...agentRename(project, name, newName),
          ...offerRename(workspace, { kind: "agent", name }, newName),
        ]);
      });
      return summarise(project, loadAgent(project, newName));
    },
  }),

  "agent.delete": operation({
    description: "Move an agent to the project's trash.",
    effect: "writes",
    input: z.strictObject({ name: AgentRef }),
    output: z.object({ trashId: z.string() }),
    run({ name }, context) {
      const workspace = context.open();
      const trash = (): string => trashAgent(workspace.project, name);
      return {
        trashId: trashWithOffer(workspace, { kind: "agent", name }, trash),
      };
    },
  }),

  "agent.restore": operation({
    description: "Bring a deleted agent back.",
    effect: "writes",
    input: z.strictObject({ trashId: z.uuid() }),
    output: z.object({ name: z.string() }),
    run({ trashId }, context) {
      const workspace = context.open();
      const name = restoreAgent(workspace.project, trashId);
      restoreOffer(workspace, { kind: "agent", name }, trashId);
      return { name };
    },
  }),
};
