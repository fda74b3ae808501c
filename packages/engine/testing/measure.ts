import { setMaxListeners } from "node:events";
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { assetManifest } from "../runtime/assets.ts";
import type { Provenance } from "../runtime/capabilities/provenance.ts";
import type { Replay } from "../runtime/capabilities/replay-link.ts";
import { sha256 } from "../runtime/sha256.ts";
import { readResults, writeResults } from "../store/results.ts";
import {
  runCase,
  type Bench,
  type CaseResult,
  type Contestant,
  type Outcome,
} from "./run-case.ts";
import { Recordings } from "./recordings.ts";
import type { Case, Trial } from "./trials.ts";

/** A gene is stopped once it has exhausted a limit on this many cases. */
export const MOST_EXHAUSTIONS = 10;

const EXHAUSTED: readonly Outcome[] = [
  "out-of-fuel",
  "out-of-memory",
  "timeout",
  "too-large",
];
const SAVE_INTERVAL_MS = 500;

/** One entry for each case of a trial; undefined where it has not run. */
export type Results = (CaseResult | undefined)[];

/** As much of a result as ranking needs. */
export type Mark = Pick<CaseResult, "outcome" | "fuel" | "durationMs"> &
  Provenance;
export type Marks = (Mark | undefined)[];

export function isStopped(results: Marks): boolean {
  return results.filter(isExhausted).length >= MOST_EXHAUSTIONS;
}

export function countUnrecorded(results: Marks): number {
  return results.filter((result) => result?.outcome === "not-recorded").length;
}

export function isExhausted(result: Mark | undefined): boolean {
  return result !== undefined && EXHAUSTED.includes(result.outcome);
}

/** With a case's key, covers all that its result depends on, the meter included. */
export function subjectOf(
  { phenotype }: Gene,
  artifactHash: string,
  { seed, limits }: Trial,
): string {
  const conditions = JSON.stringify([seed, limits, phenotype]);
  return sha256(assetManifest().toolchainHash, artifactHash, conditions);
}

/** What has been measured already. Runs nothing. */
export function storedResults(
  workspace: Workspace,
  gene: Gene,
  artifactHash: string,
  trial: Trial,
  recordings = new Recordings(workspace, gene),
): Results {
  const keys = trial.cases.map((testCase) => recordings.keyOf(testCase));
  const subject = subjectOf(gene, artifactHash, trial);
  const stored = readResults(workspace.store, subject, keys);
  return keys.map((key) => {
    const text = stored.get(key);
    // The store gives only results that `measure` itself wrote for this user.
    return text === undefined ? undefined : (JSON.parse(text) as CaseResult);
  });
}

/**
 * Runs the cases that have no mark yet, on all threads, until the gene has run
 * them all or is stopped.
 */
export async function runRemaining(
  bench: Bench,
  contestant: Contestant,
  trial: Trial,
  known: Marks,
  replayOf: (input: unknown) => Replay,
  onResult: (result: CaseResult, index: number, testCase: Case) => void,
): Promise<void> {
  // Ends the cases under way when one of them settles the matter.
  const enough = new AbortController();
  const signal = AbortSignal.any([
    enough.signal,
    ...(bench.signal ? [bench.signal] : []),
  ]);
  setMaxListeners(0, signal);
  let exhaustions = known.filter(isExhausted).length;
  const remaining = [...trial.cases.entries()].filter(
    ([index]) => !known[index],
  );
  const queue = remaining.values();

  async function work(): Promise<void> {
    for (const [index, testCase] of queue) {
      if (exhaustions >= MOST_EXHAUSTIONS) return enough.abort();
      const { result } = await runCase(
        { pool: bench.pool, signal },
        contestant,
        trial,
        testCase,
        replayOf(testCase.input),
      );
      if (isExhausted(result)) exhaustions++;
      onResult(result, index, testCase);
    }
  }

  try {
    const length = Math.min(bench.pool.appetite, remaining.length);
    await Promise.all(
      Array.from({ length }, () => bench.lanes?.(work) ?? work()),
    );
  } catch (error) {
    if (!enough.signal.aborted) throw error;
  } finally {
    enough.abort();
  }
}

/** Runs the cases that have no result yet, and stores them. */
export async function measure(
  workspace: Workspace,
  contestant: Contestant,
  trial: Trial,
  recordings = new Recordings(workspace, contestant.gene),
): Promise<Results> {
  const { gene, artifact } = contestant;
  // A timeout may have been the machine's fault, so it gets another try.
  const results = storedResults(
    workspace,
    gene,
    artifact.hash,
    trial,
    recordings,
  ).map((result) => (result?.outcome === "timeout" ? undefined : result));
  const where = {
    gene: gene.name,
    subject: subjectOf(gene, artifact.hash, trial),
  };
  const unsaved = new Map<string, string>();
  const save = (): void => {
    if (unsaved.size > 0) writeResults(workspace.store, where, unsaved);
    unsaved.clear();
  };

  let done = results.filter(Boolean).length;
  let savedAt = performance.now();
  const report = (): void =>
    workspace.onProgress({
      label: `Measuring ${gene.name}`,
      done,
      total: results.length,
    });
  if (done < results.length) report();

  try {
    await runRemaining(
      workspace,
      contestant,
      trial,
      results,
      (input) => recordings.replayOf(input),
      (result, index, testCase) => {
        results[index] = result;
        unsaved.set(recordings.keyOf(testCase), JSON.stringify(result));
        done++;
        report();
        if (performance.now() - savedAt < SAVE_INTERVAL_MS) return;
        save();
        savedAt = performance.now();
      },
    );
  } finally {
    save();
  }
  return results;
}
