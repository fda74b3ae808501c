import { z } from "zod";
import { ensureBuilt } from "../compiler/build.ts";
import { withInstalledPlaces } from "../installing/installed-places.ts";
import { countOf } from "../presentation/amounts.ts";
import { previewJson } from "../presentation/preview.ts";
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import {
  combineProvenance,
  LOCAL,
  Provenance,
} from "../runtime/capabilities/provenance.ts";
import { scanGene } from "../safety/scan-gene.ts";
import { score } from "./fitness.ts";
import {
  countUnrecorded,
  isStopped,
  measure,
  MOST_EXHAUSTIONS,
  type Results,
} from "./measure.ts";
import { CaseResult } from "./run-case.ts";
import {
  Basis,
  generatedTrial,
  ownTrial,
  sharedTrial,
  type Trial,
} from "./trials.ts";

export const TestResult = CaseResult.extend({
  id: z.string(),
  name: z.string(),
  basis: Basis,
  index: z.int().describe("The case's place in its suite, from 0."),
  passed: z.boolean(),
  inputPreview: z.string(),
});
export type TestResult = z.infer<typeof TestResult>;

export const TestReport = z.object({
  passed: z.int(),
  failed: z.int(),
  results: z.array(TestResult),
  fitness: z
    .number()
    .nullable()
    .describe(
      "F(g) as in the Arena; null if the gene was stopped, or lacks a recording.",
    ),
  safety: z.number().describe("V(g)."),
  ...Provenance.shape,
});
export type TestReport = z.infer<typeof TestReport>;

const NOT_RUN: CaseResult = {
  outcome: "cancelled",
  message: `not run: the gene had exhausted a limit on ${MOST_EXHAUSTIONS} cases`,
  fuel: 0,
  durationMs: 0,
  ...LOCAL,
};

function describeCases(
  { basis, cases }: Trial,
  results: Results,
): TestResult[] {
  return cases.map(({ name, input }, index) => {
    const result = results[index] ?? NOT_RUN;
    const kind = result.negative ? "t1-negative" : "t1-positive";
    return {
      ...result,
      id: `${basis === "own" ? kind : basis}-${index}`,
      name,
      basis,
      index,
      passed: result.outcome === "passed",
      inputPreview: previewJson(input),
    };
  });
}

/**
 * One result for all generated inputs: the first that fails. A refusal is no
 * failure here, since "test-1" is no date, version or address.
 */
function describeProperty(trial: Trial, results: Results): TestResult {
  const each = describeCases(trial, results);
  const failing = each.find(
    ({ outcome }) => outcome !== "passed" && outcome !== "refused",
  );
  const id = "t1-property-schema-legality";
  const name = `${countOf(each.length, "generated input")} fit outputSchema`;
  if (failing) return { ...failing, id, name };
  const base = {
    id,
    name,
    basis: trial.basis,
    index: 0,
    inputPreview: "",
    ...combineProvenance(each),
  };
  const mean = each.length > 0 ? score(results) : undefined;
  if (!mean) {
    const message = "config.fuzzIterations is 0, so nothing was checked";
    return {
      ...base,
      outcome: "wrong",
      passed: false,
      message,
      fuel: 0,
      durationMs: 0,
    };
  }
  const fuel = Math.round(mean.meanFuel);
  return {
    ...base,
    outcome: "passed",
    passed: true,
    fuel,
    durationMs: mean.meanMs,
  };
}

/** Runs the gene's own suite, its domain's shared suite and generated inputs. */
export async function testGene(
  workspace: Workspace,
  gene: Gene,
): Promise<TestReport> {
  const { project } = workspace;
  const own = ownTrial(project, gene);
  const shared = sharedTrial(project, gene.phenotype.domain);
  const build = await ensureBuilt(workspace, gene);
  const generated = generatedTrial(project, gene, own?.suite?.config);

  const results: TestResult[] = [];
  let fitness: number | null = null;
  for (const trial of [own, shared, generated]) {
    if (!trial) continue;
    const measured = await measure(
      workspace,
      { gene, artifact: build.artifact },
      trial,
    );
    const isRecorded = countUnrecorded(measured) === 0;
    if (trial !== generated) {
      for (const result of describeCases(trial, measured)) results.push(result);
    } else if (isRecorded || results.length === 0) {
      // Nobody records made-up inputs for a gene that has real cases.
      results.push(describeProperty(trial, measured));
    }
    if (
      trial === (shared ?? own ?? generated) &&
      isRecorded &&
      !isStopped(measured)
    ) {
      fitness = score(measured)?.fitness ?? null;
    }
  }
  const passed = results.filter((result) => result.passed).length;
  const { safety } = await scanGene(project, gene, build.files);
  return {
    passed,
    failed: results.length - passed,
    results: results.map((result) =>
      withInstalledPlaces(project.root, gene, build.artifact, result),
    ),
    fitness,
    safety,
    ...combineProvenance(results),
  };
}
