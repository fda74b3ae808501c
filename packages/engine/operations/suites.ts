import { z } from "zod";
import { rivalsIn } from "../arena/domains.ts";
import { loadGene } from "../project/genes.ts";
import { Domain } from "../project/names.ts";
import type { Project } from "../project/project.ts";
import {
  importCases,
  ImportPlan,
  planImport,
} from "../testing/importing/import-cases.ts";
import { ImportOptions } from "../testing/importing/options.ts";
import { Settlements } from "../testing/suite-conflicts.ts";
import {
  shapesOf,
  SuiteShapes,
  type SuiteTarget,
} from "../testing/suite-shapes.ts";
import {
  gatherCases,
  StartPlan,
  startSharedSuite,
} from "../testing/suite-start.ts";
import { ownSuitePath, sharedSuitePath } from "../testing/suite.ts";
import { GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";

const SuiteRef = z
  .union([
    z.strictObject({ domain: Domain }),
    z.strictObject({ gene: GeneRef }),
  ])
  .describe("A domain's shared suite, or a gene's own.");

function targetOf(
  project: Project,
  suite: z.infer<typeof SuiteRef>,
): SuiteTarget {
  if ("domain" in suite)
    return {
      path: sharedSuitePath(suite.domain),
      genes: rivalsIn(project, suite.domain),
    };
  const gene = loadGene(project, suite.gene);
  return { path: ownSuitePath(gene), genes: [gene] };
}

export const suiteOperations = {
  "suite.shapes": operation({
    description:
      "Give the fields and types that the genes of a suite take and return.",
    effect: "reads",
    input: z.strictObject({ suite: SuiteRef }),
    output: SuiteShapes,
    run: ({ suite }, context) =>
      shapesOf(targetOf(context.open().project, suite).genes),
  }),

  "suite.planImport": operation({
    description:
      "Read cases from a JSON, JSON Lines or CSV file, and say what importing them would do.",
    effect: "reads",
    input: ImportOptions.extend({
      suite: SuiteRef,
      suiteText: z
        .string()
        .optional()
        .describe("The suite with its unsaved edits."),
    }),
    output: ImportPlan,
    run({ suite, suiteText, ...options }, context) {
      const workspace = context.open();
      return planImport(
        workspace,
        targetOf(workspace.project, suite),
        options,
        suiteText,
      );
    },
  }),

  "suite.import": operation({
    description:
      "Add the cases of a JSON, JSON Lines or CSV file to a suite: all, or none.",
    effect: "writes",
    input: ImportOptions.extend({ suite: SuiteRef, settlements: Settlements }),
    output: ImportPlan.extend({ added: z.int(), replaced: z.int() }),
    run({ suite, settlements, ...options }, context) {
      const workspace = context.open();
      return importCases(
        workspace,
        targetOf(workspace.project, suite),
        options,
        settlements,
      );
    },
  }),

  "suite.planStart": operation({
    description:
      "Say on which of their own cases a domain's rivals agree, and on which they do not.",
    effect: "reads",
    input: z.strictObject({ domain: Domain }),
    output: StartPlan,
    run({ domain }, context) {
      const { project } = context.open();
      return gatherCases(project, domain, rivalsIn(project, domain)).plan;
    },
  }),

  "suite.start": operation({
    description:
      "Start a domain's shared suite from the cases that its rivals have.",
    effect: "writes",
    input: z.strictObject({ domain: Domain, settlements: Settlements }),
    output: StartPlan.extend({ cases: z.int() }),
    run({ domain, settlements }, context) {
      const workspace = context.open();
      return startSharedSuite(
        workspace,
        domain,
        rivalsIn(workspace.project, domain),
        settlements,
      );
    },
  }),
};
