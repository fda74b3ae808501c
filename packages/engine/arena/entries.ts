/** What is known of each rival in a domain. */
import { currentBuild, lastBuild } from "../compiler/build-records.ts";
import { ensureBuilt } from "../compiler/build.ts";
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, type Failure } from "../runtime/failure.ts";
import type { SafetyReport } from "../safety/report.ts";
import { scanGene } from "../safety/scan-gene.ts";
import { measure, storedResults, type Results } from "../testing/measure.ts";
import { fallbackTrial, type Basis, type Trial } from "../testing/trials.ts";

export interface Entry {
  gene: Gene;
  basis: Basis;
  total: number;
  /** Absent when the gene has no current build. */
  results?: Results;
  safety?: SafetyReport;
  error?: Failure;
  /** Whether it was built before, so that missing results mean a change. */
  changed?: boolean;
}

type Findings = Omit<Entry, "gene" | "basis" | "total">;
export type Examine = (
  workspace: Workspace,
  gene: Gene,
  trial: Trial,
) => Promise<Findings>;

/** Looks up what has been measured for the files as they are now. Runs nothing. */
export const recall: Examine = async (workspace, gene, trial) => {
  const build = currentBuild(workspace, gene);
  if (!build) return { changed: lastBuild(workspace, gene) !== undefined };
  if ("error" in build) return { error: build.error };
  const results = storedResults(workspace, gene, build.artifactHash, trial);
  const safety = await scanGene(workspace.project, gene, build.files);
  return { results, safety, changed: results.some(Boolean) };
};

/** Compiles and runs whatever has not been. */
export const bringUpToDate: Examine = async (workspace, gene, trial) => {
  workspace.onProgress({
    label: `Compiling ${gene.name}`,
    done: 0,
    total: trial.cases.length,
  });
  const { artifact, files } = await ensureBuilt(workspace, gene);
  // Compiling may have changed the schema that inputs are made from.
  const cases =
    trial.basis === "generated"
      ? fallbackTrial(workspace.project, gene)
      : trial;
  const results = await measure(workspace, { gene, artifact }, cases);
  return { results, safety: await scanGene(workspace.project, gene, files) };
};

/** A gene that is broken gets an entry that says so, and stops no other. */
export async function entryFor(
  workspace: Workspace,
  gene: Gene,
  shared: Trial | undefined,
  examine: Examine,
): Promise<Entry> {
  let trial = shared;
  try {
    trial ??= fallbackTrial(workspace.project, gene);
    const findings = await examine(workspace, gene, trial);
    return { gene, basis: trial.basis, total: trial.cases.length, ...findings };
  } catch (error) {
    const failure = expectedFailure(error);
    if (failure.reason === "database") throw error;
    const total = trial?.cases.length ?? 0;
    return {
      gene,
      basis: trial?.basis ?? "own",
      total,
      error: failure,
    };
  }
}
