/** What is known of each rival in a domain. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { currentBuild, lastBuild } from "../compiler/build-records.ts";
import { ensureBuilt } from "../compiler/build.ts";
import { confirmBuild } from "../compiler/confirm-build.ts";
import { ARTIFACT_FILE, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import {
  expectedFailure,
  isOfStorage,
  type Failure,
} from "../runtime/failure.ts";
import type { SafetyReport } from "../safety/report.ts";
import { scanGene } from "../safety/scan-gene.ts";
import { storedResults, type Marks, type Results } from "../testing/measure.ts";
import { fallbackTrial, type Basis, type Trial } from "../testing/trials.ts";
import { measureMarks, settledMarks, storedMarks } from "./sheets.ts";

export interface Entry {
  gene: Gene;
  basis: Basis;
  total: number;
  trial?: Trial;
  /** Both are absent when the gene has no current build. */
  artifactHash?: string;
  results?: Marks;
  safety?: SafetyReport;
  error?: Failure;
  /** Whether it was built before, so that missing results mean a change. */
  changed?: boolean;
}

export interface Contest {
  domain: string;
  shared?: Trial;
  error?: Failure;
  entries: Entry[];
}

type Findings = Omit<Entry, "gene" | "basis" | "total" | "trial">;
export type Examine = (
  workspace: Workspace,
  gene: Gene,
  trial: Trial,
) => Promise<Findings>;

/** Looks up what has been measured for the files as they are now. Runs nothing. */
export const recall: Examine = async (workspace, gene, trial) => {
  const build = await confirmBuild(workspace, gene);
  if (!build) return { changed: lastBuild(workspace, gene) !== undefined };
  if ("error" in build) return { error: build.error };
  const { artifactHash } = build;
  const results = storedMarks(workspace, gene, artifactHash, trial);
  const safety = await scanGene(workspace.project, gene, build.files);
  return { artifactHash, results, safety, changed: results.some(Boolean) };
};

/** Compiles and runs whatever has not been. */
export const bringUpToDate: Examine = async (workspace, gene, trial) => {
  // Reading the artifact of each gene that has nothing to run would be most of a round.
  const { project } = workspace;
  const build = currentBuild(workspace, gene);
  if (build && "artifactHash" in build) {
    const { artifactHash, files } = build;
    const results = settledMarks(workspace, gene, artifactHash, trial);
    if (results && existsSync(join(project.root, gene.dir, ARTIFACT_FILE)))
      return {
        artifactHash,
        results,
        safety: await scanGene(project, gene, files),
      };
  }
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
  const results = await measureMarks(workspace, { gene, artifact }, cases);
  const safety = await scanGene(workspace.project, gene, files);
  return { artifactHash: artifact.hash, results, safety };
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
    return {
      gene,
      basis: trial.basis,
      total: trial.cases.length,
      trial,
      ...findings,
    };
  } catch (error) {
    const failure = expectedFailure(error);
    if (isOfStorage(failure)) throw error;
    const total = trial?.cases.length ?? 0;
    return {
      gene,
      basis: trial?.basis ?? "own",
      total,
      trial,
      error: failure,
    };
  }
}

/** An entry's results with their messages, which ranking does without. */
export function fullResults(
  workspace: Workspace,
  { gene, artifactHash, trial }: Entry,
): Results {
  return artifactHash && trial
    ? storedResults(workspace, gene, artifactHash, trial)
    : [];
}
