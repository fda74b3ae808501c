import { z } from "zod";
import { shorten } from "../presentation/preview.ts";
import { schemaOf, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { LOCAL, Provenance } from "../runtime/capabilities/provenance.ts";
import type { Replay } from "../runtime/capabilities/replay-link.ts";
import { SourceLocation } from "../runtime/failure-schema.ts";
import { RotiferError, toFailure } from "../runtime/failure.ts";
import { FAILURE_KINDS, type Reason } from "../runtime/reasons.ts";
import {
  pinnedConditions,
  type CallResult,
} from "../runtime/sandbox/call-gene.ts";
import type { Artifact, SchemaText } from "../runtime/sandbox/jobs.ts";
import { callAndAnswer } from "../skills/call-skill.ts";
import { previewDifference } from "./difference.ts";
import { findMiss } from "./expectations.ts";
import { expectsRefusal, hasExpectation } from "./suite.ts";
import type { Case, Trial } from "./trials.ts";

export const Outcome = z
  .enum(["passed", "wrong", ...FAILURE_KINDS])
  .describe(
    '"wrong" is an answer other than the expected one; the rest are kinds of error.',
  );
export type Outcome = z.infer<typeof Outcome>;

/** Small enough to store for every case. The whole run can be had by running it again. */
export const CaseResult = z.object({
  outcome: Outcome,
  fuel: z.number(),
  durationMs: z.number(),
  negative: z
    .boolean()
    .optional()
    .describe("The gene's inputSchema rejects this input."),
  message: z.string().optional().describe("Why the case failed, on one line."),
  difference: z
    .object({ path: z.string(), expected: z.string(), actual: z.string() })
    .optional()
    .describe("Previews, as JSON text, of the first place that is wrong."),
  location: SourceLocation.optional(),
  ...Provenance.shape,
});
export type CaseResult = z.infer<typeof CaseResult>;

export interface Contestant {
  gene: Gene;
  artifact: Artifact;
}

/** All of a workspace that running a case needs. */
export type Bench = Pick<Workspace, "pool" | "lanes" | "signal">;

type Verdict = Pick<
  CaseResult,
  "outcome" | "message" | "difference" | "location"
>;

const MESSAGE_LENGTH = 400;

/** These say nothing about the gene, so they must never be stored as its result. */
const NO_RESULT: readonly Reason[] = ["cancelled", "crashed", "internal"];

/** The schema that decides the case, unless an exact value or a refusal does. */
function decidingSchema(testCase: Case, gene: Gene): SchemaText | undefined {
  if (testCase.expectedOutput !== undefined || testCase.expectedRefusal)
    return undefined;
  if (testCase.expectedSchema === undefined)
    return hasExpectation(testCase)
      ? undefined
      : schemaOf(gene, "outputSchema");
  return {
    name: "expectedSchema",
    json: JSON.stringify(testCase.expectedSchema),
  };
}

function judge(testCase: Case, run: CallResult, negative: boolean): Verdict {
  if (!run.ok) {
    const { kind, message, location } = run.error;
    if (kind === "refused" && (negative || expectsRefusal(testCase)))
      return { outcome: "passed" };
    const missedSchema =
      kind === "invalid-output" && testCase.expectedSchema !== undefined;
    const outcome = missedSchema && run.output !== undefined ? "wrong" : kind;
    return { outcome, message: shorten(message, MESSAGE_LENGTH), location };
  }
  if (expectsRefusal(testCase)) {
    return {
      outcome: "wrong",
      message: "the gene should have refused this input",
    };
  }
  if (negative && !hasExpectation(testCase)) {
    const message =
      "inputSchema rejects this input, so the gene should have refused it";
    return { outcome: "wrong", message };
  }
  const found = findMiss(testCase, run.output);
  if (!found) return { outcome: "passed" };
  const difference = previewDifference(found);
  const place = difference.path && `at ${shorten(difference.path, 80)}: `;
  const message = `${place}expected ${difference.expected}, got ${difference.actual}`;
  return { outcome: "wrong", message, difference };
}

/**
 * Whether the gene's own schema rejects the input, in which case a refusal is
 * a right answer. A shared case is never excused so: a gene could pass them
 * all by declaring a schema that nothing fits.
 */
async function isNegative(
  { pool, signal }: Bench,
  gene: Gene,
  trial: Trial,
  { input }: Case,
): Promise<boolean> {
  if (trial.basis !== "own") return false;
  const [problem] = await pool.submit(
    {
      type: "check",
      schema: schemaOf(gene, "inputSchema"),
      values: [JSON.stringify(input)],
    },
    { signal, background: true },
  );
  return problem !== null;
}

/** Runs one case, with the clock and the random seed pinned, and judges it. */
export async function runCase(
  workspace: Bench,
  { gene, artifact }: Contestant,
  trial: Trial,
  testCase: Case,
  world: Replay,
): Promise<{ result: CaseResult; run: CallResult }> {
  const limits =
    testCase.timeout === undefined
      ? trial.limits
      : { ...trial.limits, timeoutMs: testCase.timeout };
  let negative = false;
  let run: CallResult;
  try {
    negative = await isNegative(workspace, gene, trial, testCase);
    ({ result: run } = await callAndAnswer(
      workspace,
      gene,
      {
        artifact,
        input: testCase.input,
        limits,
        waits: false,
        world,
        outputSchema: decidingSchema(testCase, gene),
        ...pinnedConditions(trial.seed),
      },
      world.calls,
      { signal: workspace.signal, background: true },
    ));
  } catch (error) {
    run = {
      ok: false,
      error: toFailure(error),
      fuel: 0,
      memoryBytes: 0,
      durationMs: 0,
      logs: [],
      ...LOCAL,
    };
  }
  if (!run.ok && NO_RESULT.includes(run.error.reason))
    throw new RotiferError(run.error);

  const verdict = judge(testCase, run, negative);
  // How far a run got in its time depends on the machine; its limit does not.
  const fuel = verdict.outcome === "timeout" ? limits.fuel : run.fuel;
  const { source, requests, sent, capturedAt } = run;
  const result = {
    ...verdict,
    source,
    requests,
    sent,
    capturedAt,
    fuel,
    durationMs: run.durationMs,
    negative: negative || undefined,
  };
  return { result, run };
}
