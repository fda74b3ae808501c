/** The tools that make, list and run agents. */
import { catalogue, fail, type OutputOf } from "@rotifer/engine";
import { join } from "node:path";
import { z } from "zod";
import { callAgent, Problems, toProblems } from "../agent-calls.ts";
import { Steps, toSteps } from "../agent-steps.ts";
import { readInputText } from "../json-text.ts";
import {
  Offset,
  PAGE_CHARACTERS,
  pageInput,
  pageOf,
  PageOutput,
  partOf,
  TextPart,
} from "../paging.ts";
import { portableSchema } from "../portable-schema.ts";
import { checkAllowed } from "../settings.ts";
import { tool, type Call } from "../tool.ts";
import * as shapes from "./shapes.ts";

const GRAPH = `A whole graph: {nodes: [{id, kind, …}], wires: [{from, to, port?}]}. Kinds: input (one); gene {gene}; champion {domain}; pool {domain or genes}; agent {agent}; transform {expression}; cond {condition}, with ports "true" and "false"; merge {strategy: first, concat or merge}; for-each {items, run: {kind: "gene", gene}}; ask-model {prompt, schema?}; ask-user {message, schema?}; output. Port "failure" leads to a fallback. A node gets what its wire brings, or its map: {field: expression}. Expressions are JavaScript over input, params, steps.<id> and item; prompt and message take {{expressions}}.`;

const summary = catalogue["agent.read"].output.shape;
const creation = catalogue["agent.create"].input.shape;

const Agent = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  state: z.string(),
  genome: summary.genome,
  champions: summary.champions,
  composition: summary.composition,
  strategy: z.string(),
  createdAt: z.string(),
});

function toAgent(
  agent: OutputOf<"agent.list">["agents"][number],
): z.infer<typeof Agent> {
  return {
    ...Agent.parse(agent),
    description: shapes.summarise(agent.description),
  };
}

/** A schema as a client would be given it, unless it would flood the result. */
function toSchema(schema: unknown): unknown {
  const portable = portableSchema(schema);
  return JSON.stringify(portable).length > PAGE_CHARACTERS / 4
    ? null
    : portable;
}

export const createAgent = tool({
  name: "create_agent",
  title: "Make an agent",
  description:
    "Compose genes into an agent, and check it. Give one of gene_ids, domain, champion, template and graph. A shipped gene that the project lacks is installed.",
  uses: ["agent.create", "agent.check", "template.graph"],
  replaces: true,
  input: {
    agent_name: z.string().describe("Lower case, such as scan-and-format."),
    gene_ids: creation.genes.describe("Names of genes, in order."),
    composition: creation.composition.describe(
      "Seq chains them, Par runs all, Cond picks one of two, Try falls back in order, TryPool in Arena order. Rivals suit Par or TryPool.",
    ),
    par_merge: creation.parMerge,
    condition: creation.condition,
    domain: z
      .string()
      .optional()
      .describe("Without gene_ids: take the Arena's best of this domain."),
    top: creation.top,
    champion: z
      .string()
      .optional()
      .describe("A domain. Each run uses whichever gene then leads it."),
    template: z
      .string()
      .optional()
      .describe("quality-advisor, content-analysis, code-security or doc-qa."),
    graph: z.record(z.string(), z.unknown()).optional().describe(GRAPH),
    description: creation.description,
    strategy: z.string().optional().describe("Changes nothing."),
    replace: creation.replace.describe(
      "Replace an agent of this name. Its file is kept in the trash.",
    ),
  },
  output: {
    success: z
      .boolean()
      .describe(
        "Whether it needs nothing but grants to run. It is saved either way.",
      ),
    ...Agent.shape,
    path: z.string(),
    replaced: catalogue["agent.create"].output.shape.replaced,
    problems: Problems,
    inputSchema: z.unknown(),
    outputSchema: z.unknown(),
  },
  async run(args, { perform }) {
    const {
      agent_name: name,
      gene_ids: genes,
      template,
      champion,
      domain,
      top,
    } = args;
    const sources = [genes, champion, template, args.graph].filter(
      (given) => given !== undefined,
    ).length;
    // Beside gene_ids, Rotifer's own server takes a domain as a mere label.
    if (sources > 1 || (sources === 0 && !domain) || (sources === 1 && top)) {
      fail(
        "bad-argument",
        "exactly one of gene_ids, domain (with top), champion, template and graph is needed",
        {
          hint: "list_local_genes gives the genes and their domains",
        },
      );
    }
    const graph =
      template === undefined
        ? args.graph
        : (await perform("template.graph", { template })).graph;
    const agent = await perform("agent.create", {
      ...{ name, genes, champion, top },
      domain: sources === 0 ? domain : undefined,
      // The operation checks it. Its schema would cost every client thousands of tokens.
      graph: graph as z.input<typeof creation.graph>,
      composition: args.composition,
      parMerge: args.par_merge,
      condition: args.condition,
      description: args.description,
      replace: args.replace,
    });
    const check = await perform("agent.check", { name });
    return {
      success: check.problems.every(
        ({ severity, type }) => severity !== "error" || type === "not-granted",
      ),
      ...toAgent(agent),
      path: agent.path,
      replaced: agent.replaced,
      problems: toProblems(check.problems),
      inputSchema: toSchema(check.inputSchema),
      outputSchema: toSchema(check.outputSchema),
    };
  },
});

export const listLocalAgents = tool({
  name: "list_local_agents",
  title: "List agents",
  description:
    "List the project's agents, newest first. With agent_name, give that one with its graph and its schemas.",
  uses: ["agent.list", "agent.read", "offer.describe"],
  input: {
    state: z.string().optional(),
    graphs: z
      .boolean()
      .default(false)
      .describe("Give each one's graph, as far as there is room."),
    agent_name: z.string().optional(),
    offset: Offset,
    ...pageInput(20, 100),
  },
  output: {
    projectRoot: z.string(),
    agentsDir: z.string(),
    agents: z.array(
      Agent.extend({
        graph: z.unknown().optional(),
        graphPart: TextPart.optional().describe(
          "In place of a graph that has no room. Read on with agent_name and offset.",
        ),
        inputSchema: z.unknown().optional(),
        outputSchema: z.unknown().optional(),
      }),
    ),
    problems: shapes.Problems,
    ...PageOutput.shape,
  },
  async run(
    { state, graphs, agent_name: name, offset, ...request },
    { perform, places },
  ) {
    const { agents, problems } =
      name === undefined
        ? await perform("agent.list", { graphs })
        : { agents: [await perform("agent.read", { name })], problems: [] };
    const signature =
      name === undefined
        ? undefined
        : (await perform("offer.describe", { kind: "agent", name })).signature;
    const wanted = agents
      .filter(
        (agent) => !state || agent.state.toLowerCase() === state.toLowerCase(),
      )
      .sort((one, other) => other.createdAt.localeCompare(one.createdAt));
    const { items, ...page } = pageOf(wanted, request);
    let room = PAGE_CHARACTERS;
    const fit = (
      graph: unknown,
    ): { graph: unknown } | { graphPart: TextPart } => {
      const part = partOf(JSON.stringify(graph), offset, Math.max(room, 0));
      room -= part.text.length;
      return part.text.length === part.length ? { graph } : { graphPart: part };
    };
    const projectRoot = await places.project();
    return {
      projectRoot,
      agentsDir: join(projectRoot, "agents"),
      agents: items.map((agent) => ({
        ...toAgent(agent),
        ...(agent.graph && fit(agent.graph)),
        ...(signature && {
          inputSchema: toSchema(signature.inputSchema),
          outputSchema: toSchema(signature.outputSchema),
        }),
      })),
      problems: shapes.toProblems(problems),
      ...page,
    };
  },
});

async function inputFor(
  { perform }: Call<"offer.describe">,
  name: string,
  input: unknown,
): Promise<unknown> {
  if (typeof input !== "string") return input;
  const { signature } = await perform("offer.describe", {
    kind: "agent",
    name,
  });
  return readInputText(input, signature?.inputSchema);
}

export const agentRun = tool({
  name: "agent_run",
  title: "Run an agent",
  description:
    "Check an agent, then run it. Before any step acts, the user is asked for the grants that its genes lack. It may put questions to the user and to a model.",
  uses: ["agent.run", "offer.describe"],
  replaces: true,
  repeats: true,
  input: {
    agent_name: z.string(),
    input: z
      .unknown()
      .optional()
      .describe(
        "What the agent's inputSchema describes, or its JSON text. Default: {}.",
      ),
    verbose: z
      .boolean()
      .default(false)
      .describe("Give its log even if it succeeds."),
    seed: catalogue["agent.run"].input.shape.seed,
    no_sandbox: z
      .boolean()
      .default(false)
      .describe("Refused unless the server was started to allow it."),
  },
  output: {
    ...shapes.Run.shape,
    agentName: z.string(),
    steps: Steps,
    problems: Problems,
  },
  async run(
    { agent_name: name, input = {}, verbose, seed, no_sandbox: noSandbox },
    call,
  ) {
    checkAllowed(call.settings, "no-sandbox", noSandbox);
    const run = await callAgent(call, {
      name,
      input: await inputFor(call, name, input),
      seed,
      noSandbox,
    });
    return {
      ...(await shapes.toRun(run, verbose, call.places)),
      agentName: name,
      steps: toSteps(run.steps),
      problems: toProblems(run.problems),
    };
  },
});
