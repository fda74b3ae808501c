/** The tools that run genes, and look back on runs. */
import { catalogue, fail, type ActivityRow } from "@rotifer/engine";
import { describeHostCall } from "@rotifer/engine/presentation";
import { z } from "zod";
import { callGene } from "../gene-calls.ts";
import { readInputText } from "../json-text.ts";
import { Offset, pageInput, partOf, TextPart } from "../paging.ts";
import { Diagnostic, toDiagnostic } from "../results.ts";
import { checkAllowed } from "../settings.ts";
import { tool, type Call } from "../tool.ts";
import { GeneName, Run, toRun } from "./shapes.ts";

const MOST_PROFILED = 10;

interface Wanted {
  gene_name?: string;
  domain?: string;
  input?: unknown;
}

/** The gene that is meant, and its input, parsed if it is text where no string fits. */
async function choose(
  { perform }: Call<"offer.resolve">,
  { gene_name, domain, input = {} }: Wanted,
): Promise<{ gene: string; input: unknown }> {
  const name = gene_name ?? domain;
  if (name === undefined || (gene_name !== undefined && domain !== undefined)) {
    fail("bad-argument", "exactly one of gene_name and domain is needed", {
      hint: "list_local_genes gives both",
    });
  }
  if (domain === undefined && typeof input !== "string")
    return { gene: name, input };
  const kind = domain === undefined ? "gene" : "champion";
  const { target, inputSchema } = await perform("offer.resolve", {
    kind,
    name,
  });
  return {
    gene: target,
    input:
      typeof input === "string" ? readInputText(input, inputSchema) : input,
  };
}

export const runGene = tool({
  name: "run_gene",
  title: "Run a gene",
  description:
    "Run any gene of the project, or a domain's champion, in the sandbox. It is compiled first if it changed. It reaches the network only if the user has granted that.",
  uses: ["gene.run", "offer.resolve", "run.profile"],
  replaces: true,
  repeats: true,
  input: {
    gene_name: GeneName.optional(),
    domain: z
      .string()
      .optional()
      .describe("In place of gene_name: run this domain's champion."),
    input: z
      .unknown()
      .optional()
      .describe(
        "What the gene's inputSchema describes, or its JSON text. Default: {}.",
      ),
    verbose: z
      .boolean()
      .default(false)
      .describe("Give its log even if it succeeds."),
    seed: catalogue["gene.run"].input.shape.seed,
    profile: z
      .boolean()
      .default(false)
      .describe("Also say which of its functions used the fuel."),
    no_sandbox: z
      .boolean()
      .default(false)
      .describe("Refused unless the server was started to allow it."),
    trust_unsigned: z
      .boolean()
      .default(false)
      .describe("Likewise: no_sandbox for a gene from elsewhere."),
  },
  output: {
    ...Run.shape,
    geneName: z.string(),
    functions: catalogue["run.profile"].output.shape.functions.optional(),
  },
  async run(
    {
      verbose,
      seed,
      profile,
      no_sandbox: noSandbox,
      trust_unsigned: trustUnsigned,
      ...wanted
    },
    call,
  ) {
    checkAllowed(call.settings, "no-sandbox", noSandbox);
    checkAllowed(call.settings, "trust-unsigned", trustUnsigned);
    const request = await choose(call, wanted);
    const run = await callGene(call, {
      ...request,
      seed,
      noSandbox,
      trustUnsigned,
    });
    const costs = profile
      ? await call.perform("run.profile", { runId: run.runId })
      : undefined;
    return {
      ...(await toRun(run, verbose, call.places)),
      geneName: request.gene,
      functions: costs?.functions.slice(0, MOST_PROFILED),
    };
  },
});

function withName<Row extends Pick<ActivityRow, "kind" | "name">>(
  run: Row,
): Row & { geneName?: string; agentName?: string } {
  return { ...run, [`${run.kind}Name`]: run.name };
}

export const listRuns = tool({
  name: "list_runs",
  title: "Past runs",
  description:
    "The latest runs of genes or of agents, from any client, the window and the terminal. With run_id, that run's output, input, log, host calls or (for an agent) steps as JSON text, in parts.",
  uses: ["activity.list", "activity.get"],
  input: {
    gene_name: GeneName.optional(),
    agent_name: z.string().optional(),
    kind: z.enum(["gene", "agent", "any"]).default("gene"),
    failed: z.boolean().optional(),
    search: catalogue["activity.list"].input.shape.search,
    ...pageInput(20, 100),
    run_id: z.string().optional(),
    part: z
      .enum(["output", "input", "logs", "calls", "steps"])
      .default("output"),
    offset: Offset,
  },
  output: {
    runs: z.array(
      z.object({
        runId: z.string(),
        geneName: z.string().optional(),
        agentName: z.string().optional(),
        caller: z.string(),
        client: z.string().optional(),
        startedAt: z.number(),
        outcome: z.string(),
        inputPreview: z.string(),
        fuel: z.number().nullable(),
        durationMs: z.number(),
        source: z.string(),
      }),
    ),
    has_more: z.boolean(),
    error: Diagnostic.optional(),
    part: TextPart.optional(),
  },
  async run(asked, { perform }) {
    const { gene_name: gene, agent_name: agent, run_id: runId } = asked;
    if (runId === undefined) {
      const { failed, search, page, per_page: limit } = asked;
      const anyKind = asked.kind === "any" ? undefined : asked.kind;
      const { runs, total } = await perform("activity.list", {
        kind: agent !== undefined ? "agent" : gene ? "gene" : anyKind,
        name: agent ?? gene,
        ...{ failed, search, limit },
        skip: (page - 1) * limit,
      });
      return { runs: runs.map(withName), has_more: page * limit < total };
    }
    const run = await perform("activity.get", { runId });
    // A reply may hold what only a grant opens, so it is described and not given.
    const parts = { ...run, calls: run.calls.map(describeHostCall) };
    return {
      runs: [withName(run)],
      has_more: false,
      error: run.error && toDiagnostic(run.error),
      part: partOf(JSON.stringify(parts[asked.part] ?? null), asked.offset),
    };
  },
});

export const getMcpStats = tool({
  name: "get_mcp_stats",
  title: "Use of these tools",
  description:
    "How often this project's tools were called lately and how that went, and which genes and agents ran for which clients. It is counted on this machine only.",
  uses: ["client.stats"],
  input: catalogue["client.stats"].input.shape,
  output: catalogue["client.stats"].output.shape,
  run: ({ days }, { perform }) => perform("client.stats", { days }),
});
