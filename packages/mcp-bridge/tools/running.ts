/** The tools that run genes, and look back on runs. */
import { catalogue, fail, RotiferError } from "@rotifer/engine";
import { z } from "zod";
import { callGene } from "../gene-calls.ts";
import { readInputText } from "../json-text.ts";
import { Offset, pageInput, pageOf, partOf, TextPart } from "../paging.ts";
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

export const listRuns = tool({
  name: "list_runs",
  title: "Past runs",
  description:
    "The latest runs of genes, or of one agent, from any client, the window and the terminal. With run_id, that run's output, input, log or (for an agent) steps as JSON text, in parts.",
  uses: ["run.page", "run.get", "agent.runs", "agent.getRun"],
  input: {
    gene_name: GeneName.optional(),
    agent_name: z.string().optional(),
    ...pageInput(20, 100),
    run_id: z.string().optional(),
    part: z.enum(["output", "input", "logs", "steps"]).default("output"),
    offset: Offset,
  },
  output: {
    runs: z.array(
      z.object({
        runId: z.string(),
        geneName: z.string().optional(),
        agentName: z.string().optional(),
        caller: z.string(),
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
  async run(
    {
      gene_name: gene,
      agent_name: name,
      page,
      per_page: limit,
      run_id: runId,
      part,
      offset,
    },
    { perform },
  ) {
    if (runId === undefined && name !== undefined) {
      const { runs } = await perform("agent.runs", { name, limit: 1000 });
      const { items, has_more } = pageOf(runs, { page, per_page: limit });
      return { runs: items, has_more };
    }
    if (runId === undefined) {
      const { runs, hasMore } = await perform("run.page", {
        gene,
        limit,
        skip: (page - 1) * limit,
      });
      return { runs, has_more: hasMore };
    }
    const run = await perform("run.get", { runId }).then(
      (found) => ({ ...found, steps: [] }),
      async (error: unknown) => {
        const isMissing =
          error instanceof RotiferError && error.failure.kind === "not-found";
        if (!isMissing) throw error;
        const { run: result, ...found } = await perform("agent.getRun", {
          runId,
        }).catch(() => {
          throw error;
        });
        return { output: null, error: undefined, ...result, ...found };
      },
    );
    return {
      runs: [run],
      has_more: false,
      error: run.error && toDiagnostic(run.error),
      part: partOf(JSON.stringify(run[part] ?? null), offset),
    };
  },
});

export const getMcpStats = tool({
  name: "get_mcp_stats",
  title: "Use of these tools",
  description:
    "How often this project's tools were called lately, and how that went. It is counted on this machine only.",
  uses: ["client.stats"],
  input: catalogue["client.stats"].input.shape,
  output: catalogue["client.stats"].output.shape,
  run: ({ days }, { perform }) => perform("client.stats", { days }),
});
