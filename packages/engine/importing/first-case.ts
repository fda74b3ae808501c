/** A first case for a new gene: a run that really went well, with what it gave. */
import { ensureBuilt } from "../compiler/build.ts";
import { previewJson } from "../presentation/preview.ts";
import { schemaOf, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, RotiferError } from "../runtime/failure.ts";
import {
  callGene,
  PINNED_CLOCK,
  pinnedConditions,
  type CallResult,
} from "../runtime/sandbox/call-gene.ts";
import { findDifference } from "../testing/difference.ts";
import { sampleInput } from "../testing/sample-input.ts";
import { expectsRefusal, type TestCase } from "../testing/suite.ts";
import { generatedTrial, sharedTrial } from "../testing/trials.ts";

const SAMPLES = 6;
/** A coin can fall the same way a few times. */
const REPEATS = 8;
const LATER_MS = 400 * 86_400_000 + 3_723_000;
/** After one of these, more tries would only be as slow. */
const EXHAUSTIONS = ["out-of-fuel", "out-of-memory", "timeout"];

function candidatesFor({ project }: Workspace, gene: Gene): unknown[] {
  const { domain, inputSchema, inferred } = gene.phenotype;
  const samples = Array.from({ length: SAMPLES }, (_, n) =>
    sampleInput(inputSchema, n),
  );
  if (inferred) return samples;
  try {
    const { cases = [] } = sharedTrial(project, domain) ?? {};
    const shared = cases.filter((one) => !expectsRefusal(one));
    return [...shared.slice(0, 1).map(({ input }) => input), ...samples];
  } catch (error) {
    expectedFailure(error);
    return samples;
  }
}

/** `{ "result": null }` passes, but shows little of what a function does. */
function isTelling(value: unknown): boolean {
  return typeof value === "object" && value !== null
    ? Object.values(value).some(isTelling)
    : value !== null && value !== false && value !== "";
}

/** With `given`, fails unless the gene answers it. Otherwise a failure is only a note. */
export async function findFirstCase(
  workspace: Workspace,
  gene: Gene,
  given: unknown,
): Promise<{ firstCase: TestCase | null; notes: string[] }> {
  const { project, pool, signal } = workspace;
  const { artifact } = await ensureBuilt(workspace, gene);
  const { limits, seed } = generatedTrial(project, gene);
  const run = (
    input: unknown,
    conditions = pinnedConditions(seed),
  ): Promise<CallResult> =>
    callGene(
      pool,
      {
        ...conditions,
        artifact,
        input,
        limits,
        waits: false,
        inputSchema: schemaOf(gene, "inputSchema"),
        outputSchema: schemaOf(gene, "outputSchema"),
      },
      { signal },
    );

  let best: { input: unknown; output: unknown } | undefined;
  let complaint: string | undefined;
  const inputs = given === undefined ? candidatesFor(workspace, gene) : [given];
  for (const input of inputs) {
    const result = await run(input);
    if (result.ok) {
      const { output } = result;
      const isGood = isTelling(input) && isTelling(output);
      if (!best || isGood) best = { input, output };
      if (isGood) break;
      continue;
    }
    const { error } = result;
    if (given !== undefined || error.reason === "cancelled")
      throw new RotiferError(error);
    complaint ??= `it has no first case, since no made-up input ran: for ${previewJson(input)}, ${error.message}. Run it on a real input, and save that as a case`;
    if (EXHAUSTIONS.includes(error.kind)) break;
  }
  if (!best) return { firstCase: null, notes: complaint ? [complaint] : [] };

  const { input, output } = best;
  let isSteady = true;
  for (let again = 1; isSteady && again <= REPEATS; again++) {
    const clock = PINNED_CLOCK + again * LATER_MS;
    const other = await run(input, { seed: `again ${again}`, clock });
    isSteady = other.ok && !findDifference(output, other.output);
  }
  if (isSteady)
    return { firstCase: { input, expectedOutput: output }, notes: [] };
  return {
    firstCase: { input },
    notes: [
      "its output depends on chance or the time, so the first case checks only that it fits outputSchema",
    ],
  };
}
