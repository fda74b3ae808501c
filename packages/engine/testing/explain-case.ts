import { z } from "zod";
import { ensureBuilt } from "../compiler/build.ts";
import { withInstalledPlaces } from "../installing/installed-places.ts";
import type { Gene } from "../project/genes.ts";
import { locateJsonPath } from "../project/json-files.ts";
import type { Project } from "../project/project.ts";
import type { Workspace } from "../project/workspace.ts";
import { Provenance } from "../runtime/capabilities/provenance.ts";
import { Failure, SourceLocation } from "../runtime/failure-schema.ts";
import { fail } from "../runtime/failure.ts";
import { Difference } from "./difference.ts";
import { findMiss } from "./expectations.ts";
import { Recordings } from "./recordings.ts";
import { Outcome, runCase } from "./run-case.ts";
import { TestCase } from "./suite.ts";
import {
  generatedTrial,
  ownTrial,
  sharedTrial,
  type Basis,
  type Trial,
} from "./trials.ts";

export const CaseDetail = z.object({
  case: TestCase.required({ name: true }),
  caseLocation: SourceLocation.optional().describe(
    "Where the case is written.",
  ),
  seed: z.int().describe("With this seed, a run repeats the case exactly."),
  outcome: Outcome,
  message: z.string().optional(),
  output: z.unknown().optional(),
  error: Failure.optional(),
  difference: Difference.optional(),
  logs: z.array(z.string()),
  fuel: z.number(),
  memoryBytes: z.number(),
  durationMs: z.number(),
  ...Provenance.shape,
});
export type CaseDetail = z.infer<typeof CaseDetail>;

function trialOf(
  project: Project,
  gene: Gene,
  basis: Basis,
): Trial | undefined {
  if (basis === "shared") return sharedTrial(project, gene.phenotype.domain);
  const own = ownTrial(project, gene);
  return basis === "own"
    ? own
    : generatedTrial(project, gene, own?.suite?.config);
}

/** The whole of one case. Outputs are not stored: a case runs the same every time. */
export async function explainCase(
  workspace: Workspace,
  gene: Gene,
  basis: Basis,
  index: number,
): Promise<CaseDetail> {
  const trial = trialOf(workspace.project, gene, basis);
  const found = trial?.cases[index];
  if (!trial || !found) {
    fail("not-found", `${gene.name} has no ${basis} case ${index + 1}`, {
      hint: "the suite may have changed; choose the case again",
    });
  }
  const { artifact } = await ensureBuilt(workspace, gene);
  const { result, run } = await runCase(
    workspace,
    { gene, artifact },
    trial,
    found,
    new Recordings(workspace, gene).replayOf(found.input),
  );
  const { key: _key, ...testCase } = found;
  return {
    case: testCase,
    caseLocation:
      trial.suite && locateJsonPath(trial.suite.source, ["testCases", index]),
    seed: trial.seed,
    outcome: result.outcome,
    message: result.message,
    output: run.output,
    error: run.ok
      ? undefined
      : withInstalledPlaces(workspace.project.root, gene, artifact, run.error),
    difference: result.difference && findMiss(found, run.output),
    logs: run.logs,
    fuel: run.fuel,
    memoryBytes: run.memoryBytes,
    durationMs: run.durationMs,
    source: run.source,
    requests: run.requests,
    sent: run.sent,
    capturedAt: run.capturedAt,
  };
}
