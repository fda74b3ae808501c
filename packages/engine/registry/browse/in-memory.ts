/** Compiles and measures genes without writing to the project. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { recall, type Examine } from "../../arena/entries.ts";
import { readArtifact } from "../../compiler/artifact-files.ts";
import { compileSource, findEntry } from "../../compiler/compile-source.ts";
import { SourceReader } from "../../compiler/source-reader.ts";
import type { Gene } from "../../project/genes.ts";
import { STATE_DIR } from "../../project/project.ts";
import type { Workspace } from "../../project/workspace.ts";
import type { Replay } from "../../runtime/capabilities/replay-link.ts";
import { toArtifact } from "../../runtime/sandbox/call-gene.ts";
import type { SafetyReport } from "../../safety/report.ts";
import { scanGene } from "../../safety/scan-gene.ts";
import {
  isStopped,
  runRemaining,
  type Results,
} from "../../testing/measure.ts";
import { Recordings } from "../../testing/recordings.ts";
import type { Contestant } from "../../testing/run-case.ts";
import type { Trial } from "../../testing/trials.ts";

export interface Runner extends Contestant {
  safety: SafetyReport;
  replayOf(input: unknown): Replay;
}

export async function runTrial(
  workspace: Workspace,
  runner: Runner,
  trial: Trial,
): Promise<Results> {
  const results: Results = trial.cases.map(() => undefined);
  const label = `Measuring ${runner.gene.name}`;
  let done = 0;
  await runRemaining(
    workspace,
    runner,
    trial,
    results,
    runner.replayOf,
    (result, index) => {
      results[index] = result;
      workspace.onProgress({ label, done: ++done, total: results.length });
    },
  );
  return results;
}

function replaysIn(workspace: Workspace, gene: Gene): Runner["replayOf"] {
  const recordings = new Recordings(workspace, gene);
  return (input) => recordings.replayOf(input);
}

/** Undefined for a gene that only a build can make ready. */
export async function compileInMemory(
  workspace: Workspace,
  gene: Gene,
): Promise<Runner | undefined> {
  const { project } = workspace;
  const entry = findEntry(project.root, gene);
  if (!entry) return undefined;
  workspace.onProgress({ label: `Compiling ${gene.name}`, done: 0, total: 0 });
  const reader = new SourceReader(project.root);
  const artifact = toArtifact(
    await compileSource(workspace, gene, entry, reader),
  );
  const safety = await scanGene(project, gene, reader.bundledFiles);
  return { gene, artifact, safety, replayOf: replaysIn(workspace, gene) };
}

/** Uses what the Arena has stored, and measures the rest without storing it. */
export const measureInMemory: Examine = async (workspace, gene, trial) => {
  const { root } = workspace.project;
  // Even to look into the project's database would make one.
  const known = existsSync(join(root, STATE_DIR))
    ? await recall(workspace, gene, trial)
    : {};
  const { results, safety, artifactHash } = known;
  if (
    results &&
    (isStopped(results) || trial.cases.every((_, at) => results[at]))
  )
    return known;
  const artifact = artifactHash ? readArtifact(root, gene) : undefined;
  const runner =
    safety && artifact && artifact.hash === artifactHash
      ? { gene, artifact, safety, replayOf: replaysIn(workspace, gene) }
      : await compileInMemory(workspace, gene);
  return runner
    ? {
        safety: runner.safety,
        results: await runTrial(workspace, runner, trial),
      }
    : known;
};
