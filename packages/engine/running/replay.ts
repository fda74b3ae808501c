/** Repeats a past run with the version that ran. Nothing here can reach the network. */
import { z } from "zod";
import { ensureBuilt } from "../compiler/build.ts";
import { redactorOf } from "../permissions/live-access.ts";
import { declarationOf } from "../project/declared-access.ts";
import { loadGene, schemaOf, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import type { Replay } from "../runtime/capabilities/replay-link.ts";
import { fail, type Failure } from "../runtime/failure.ts";
import type { Limits } from "../runtime/limits.ts";
import type { CallResult } from "../runtime/sandbox/call-gene.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";
import { callAndAnswer } from "../skills/call-skill.ts";
import { findRun, type PastRun } from "../store/runs.ts";
import { Difference, findDifference } from "../testing/difference.ts";
import { remember } from "./remember.ts";
import { limitsFor, type RunOptions, type RunResult } from "./run-gene.ts";
import { recallGene } from "./versions.ts";

export const ReplayVerdict = z.object({
  matched: z.boolean().describe("The same output, and the same kind of error."),
  difference: Difference.optional().describe("`expected` is the past run's."),
  sameFuel: z.boolean(),
});
export type ReplayVerdict = z.infer<typeof ReplayVerdict>;

interface Ending {
  output?: unknown;
  error?: Failure;
}

export function compareEndings(
  past: Ending,
  now: Ending,
): Pick<ReplayVerdict, "matched" | "difference"> {
  const difference = findDifference(past.output, now.output);
  const matched = !difference && past.error?.kind === now.error?.kind;
  return { matched, difference };
}

interface Repeat {
  gene: Gene;
  artifact: Artifact;
  world: Replay;
  limits: Limits;
  validate: boolean;
}

/** Calls a gene with a past run's input, clock and random numbers. */
export async function callAsBefore(
  workspace: Workspace,
  { input, seed, clock }: PastRun,
  { gene, validate, ...call }: Repeat,
): Promise<CallResult> {
  const { result } = await callAndAnswer(
    workspace,
    gene,
    {
      ...{ input, seed, clock, ...call },
      waits: false,
      inputSchema: validate ? schemaOf(gene, "inputSchema") : undefined,
      outputSchema: validate ? schemaOf(gene, "outputSchema") : undefined,
    },
    call.world.calls,
    { signal: workspace.signal },
  );
  return result;
}

export async function versionThatRan(
  workspace: Workspace,
  { geneName, versionId, artifactHash }: PastRun,
): Promise<{ gene: Gene; artifact: Artifact; compileMs: number | null }> {
  const kept = recallGene(workspace, geneName, versionId);
  if (kept) return { ...kept, compileMs: null };
  const gene = loadGene(workspace.project, geneName);
  const { artifact, compileMs } = await ensureBuilt(workspace, gene);
  if (artifact.hash === artifactHash) return { gene, artifact, compileMs };
  return fail(
    "changed-on-disk",
    `${geneName} has changed since that run, and the history does not hold the version that ran`,
    { hint: "run it on the same input instead" },
  );
}

export async function replayRun(
  workspace: Workspace,
  runId: string,
  options: z.infer<typeof RunOptions>,
): Promise<RunResult & { replay: ReplayVerdict }> {
  const past = findRun(workspace.store, runId);
  if (!past.sandboxed) {
    fail(
      "bad-argument",
      "that run was outside the sandbox, so it cannot be repeated exactly",
      { hint: "run the gene on the same input instead" },
    );
  }
  workspace.pool.warm();
  const { gene, artifact, compileMs } = await versionThatRan(workspace, past);
  const { geneName, versionId, input, calls, artifactHash, seed, clock } = past;
  const limits = limitsFor(workspace, options.limits, past.limits);
  const validate = options.validate && past.validate !== false;
  const world = { ...declarationOf(workspace, gene), calls };
  const startedAt = Date.now();
  const repeat = { gene, artifact, world, limits, validate };
  const result = await callAsBefore(workspace, past, repeat);
  const redactor = redactorOf(workspace, gene, world);
  const newId = remember(workspace, redactor, result, {
    ...{ geneName, versionId, startedAt, replayOf: runId },
    ...{ input, calls, artifactHash, seed, clock, limits, validate },
  });
  const ending = { ...result, output: redactor.json(result.output) };
  const sameFuel = result.fuel === past.fuel;
  const replay = { ...compareEndings(past, ending), sameFuel };
  return { ...result, runId: newId, compileMs, limits, replay };
}
