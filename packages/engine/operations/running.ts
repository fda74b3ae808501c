import { z } from "zod";
import { JsonValue } from "../project/json-values.ts";
import { replayRun, ReplayVerdict } from "../running/replay.ts";
import { runGene, RunOptions, RunResult } from "../running/run-gene.ts";
import { fail } from "../runtime/failure.ts";
import { pinnedConditions } from "../runtime/sandbox/call-gene.ts";
import { findRun, listRuns, RunDetail, RunSummary } from "../store/runs.ts";
import { DEFAULT_SUITE_CONFIG } from "../testing/suite.ts";
import { GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";

export const runOperations = {
  "gene.run": operation({
    description:
      "Run a gene once in the sandbox, compiling it first if it has changed.",
    effect: "reaches",
    input: RunOptions.extend({
      gene: GeneRef,
      input: JsonValue,
      seed: z
        .int()
        .nonnegative()
        .optional()
        .describe("Pins Math.random and the clock, as tests and the Arena do."),
      recorded: z
        .boolean()
        .default(false)
        .describe(
          "Answer its host calls from the input's recording, and send nothing.",
        ),
      noSandbox: z
        .boolean()
        .default(false)
        .describe(
          "Run it as plain Node, with all the user's rights. Only the user may choose this.",
        ),
      trustUnsigned: z
        .boolean()
        .default(false)
        .describe(
          "Allow noSandbox for a gene that was installed from elsewhere.",
        ),
    }),
    output: RunResult,
    async run(
      {
        noSandbox,
        trustUnsigned,
        recorded,
        seed = recorded ? DEFAULT_SUITE_CONFIG.seed : undefined,
        ...request
      },
      context,
    ) {
      if (noSandbox && seed !== undefined) {
        fail(
          "bad-argument",
          `a run outside the sandbox cannot ${recorded ? "use a recording" : "have a seed"}`,
          {
            hint: "only the sandbox controls a gene's requests, clock and random numbers; leave one of the two out",
          },
        );
      }
      if (noSandbox) {
        const { runUnsandboxed } =
          await import("../running/unsandboxed/run-unsandboxed.ts");
        return runUnsandboxed(context.open(), {
          ...request,
          trustUnsigned,
        });
      }
      return runGene(context.open(), {
        ...request,
        conditions: seed === undefined ? undefined : pinnedConditions(seed),
        replay: recorded ? "recording" : undefined,
        askModel: context.askModel,
      });
    },
  }),

  "run.replay": operation({
    description:
      "Repeat a past run exactly, with the version that ran, its input, its clock, its random numbers, its host calls and, unless others are given, its limits. Sends nothing, and says whether the result matched.",
    effect: "writes",
    input: RunOptions.extend({ runId: z.string() }),
    output: RunResult.and(z.object({ replay: ReplayVerdict })),
    run: ({ runId, ...options }, context) =>
      replayRun(context.open(), runId, options),
  }),

  "run.list": operation({
    description: "A gene's latest runs, latest first.",
    effect: "reads",
    input: z.strictObject({
      gene: GeneRef,
      limit: z.int().positive().max(1000).default(100),
    }),
    output: z.object({ runs: z.array(RunSummary) }),
    run: ({ gene, limit }, context) => ({
      runs: listRuns(context.open().store, gene, limit),
    }),
  }),

  "run.get": operation({
    description: "One past run, with its input, output and log.",
    effect: "reads",
    input: z.strictObject({ runId: z.string() }),
    output: RunSummary.extend(RunDetail.shape),
    run: ({ runId }, context) => findRun(context.open().store, runId),
  }),
};
