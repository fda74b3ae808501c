import { z } from "zod";
import { redactorOf } from "../permissions/live-access.ts";
import { loadGene } from "../project/genes.ts";
import { fail } from "../runtime/failure.ts";
import { findRun } from "../store/runs.ts";
import { findDifference } from "../testing/difference.ts";
import { Recordings, SavedRecording } from "../testing/recordings.ts";
import { CaseDetail, explainCase } from "../testing/explain-case.ts";
import { addCase } from "../testing/suite-edits.ts";
import { ownSuitePath, sharedSuitePath, TestCase } from "../testing/suite.ts";
import { CheckedReport, testAndCheck } from "../testing/checks.ts";
import { scaffoldSuite } from "../testing/scaffold.ts";
import { ProjectReport, testAll } from "../testing/test-all.ts";
import { Basis } from "../testing/trials.ts";
import { GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";

const Compliance = z.boolean().default(false).describe("Check C1 to C6 too.");

export const testOperations = {
  "gene.test": operation({
    description:
      "Run a gene on its own suite, its domain's shared suite and generated inputs, and check its phenotype and artifact.",
    effect: "writes",
    input: z.strictObject({
      gene: GeneRef,
      compliance: Compliance,
    }),
    output: CheckedReport,
    run({ gene, ...options }, context) {
      const workspace = context.open();
      return testAndCheck(
        workspace,
        loadGene(workspace.project, gene),
        options,
      );
    },
  }),

  "gene.testAll": operation({
    description: "Test every gene. One that fails stops no other.",
    effect: "writes",
    input: z.strictObject({ compliance: Compliance }),
    output: ProjectReport,
    run: (options, context) => testAll(context.open(), options),
  }),

  "suite.scaffold": operation({
    description:
      "Start a gene's own suite from its schemas, unless it has one.",
    effect: "writes",
    input: z.strictObject({ gene: GeneRef }),
    output: z.object({
      path: z.string(),
      created: z
        .boolean()
        .describe("False if it had one, which is left as it was."),
      cases: z.int().describe("How many were written."),
    }),
    async run(input, context) {
      const workspace = context.open();
      const gene = loadGene(workspace.project, input.gene);
      const cases = await scaffoldSuite(workspace, gene);
      return { path: ownSuitePath(gene), created: cases > 0, cases };
    },
  }),

  "case.explain": operation({
    description:
      "Run a gene on one case, and give its output, its log and the difference.",
    effect: "writes",
    input: z.strictObject({
      gene: GeneRef,
      basis: Basis,
      index: z.int().nonnegative(),
    }),
    output: CaseDetail,
    run({ gene, basis, index }, context) {
      const workspace = context.open();
      return explainCase(
        workspace,
        loadGene(workspace.project, gene),
        basis,
        index,
      );
    },
  }),

  "case.add": operation({
    description:
      "Add a case to a gene's own suite, or to its domain's shared suite.",
    effect: "writes",
    input: z.strictObject({
      gene: GeneRef,
      suite: Basis.exclude(["generated"]),
      case: TestCase,
      runId: z
        .string()
        .optional()
        .describe(
          "A run on this input, whose host calls become the case's recording.",
        ),
      replaceRecording: z
        .boolean()
        .default(true)
        .describe("Whether that may replace one that the input has."),
    }),
    output: z.object({
      path: z.string(),
      index: z.int(),
      recording: SavedRecording.nullable(),
    }),
    run(input, context) {
      const workspace = context.open();
      const gene = loadGene(workspace.project, input.gene);
      const path =
        input.suite === "own"
          ? ownSuitePath(gene)
          : sharedSuitePath(gene.phenotype.domain);
      const redactor = redactorOf(workspace, gene);
      const testCase = {
        ...input.case,
        name: input.case.name && redactor.text(input.case.name),
        input: redactor.json(input.case.input),
        expectedOutput: redactor.json(input.case.expectedOutput),
        expectedSubset: redactor.json(input.case.expectedSubset),
      };
      const run =
        input.runId === undefined
          ? undefined
          : findRun(workspace.store, input.runId);
      if (run && run.geneName !== gene.name) {
        fail(
          "bad-argument",
          `that run is of ${run.geneName}, and cannot be a recording of ${gene.name}`,
          {
            hint: `run ${gene.name} on this input, and give that run`,
          },
        );
      }
      const index = addCase(workspace, path, testCase);
      const recordings = new Recordings(workspace, gene);
      const isRecorded =
        run &&
        run.calls.length > 0 &&
        !findDifference(run.input, testCase.input) &&
        (input.replaceRecording ||
          recordings.replayOf(run.input).calls.length === 0);
      const recording = isRecorded ? recordings.save(run) : null;
      return { path, index, recording };
    },
  }),
};
