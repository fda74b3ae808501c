/** Gives a past run's input to every gene of its domain. Nothing is sent, and nothing is stored. */
import { z } from "zod";
import { rivalsIn } from "../arena/domains.ts";
import { ensureBuilt } from "../compiler/build.ts";
import { loadGene, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { checkDeclared, reachesOut } from "../runtime/capabilities/access.ts";
import type { Replay } from "../runtime/capabilities/replay-link.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { findRun, type PastRun } from "../store/runs.ts";
import { Recordings } from "../testing/recordings.ts";
import { callAsBefore, compareEndings, ReplayVerdict } from "./replay.ts";
import { limitsFor } from "./run-gene.ts";

const RivalAnswer = ReplayVerdict.omit({ sameFuel: true }).extend({
  geneName: z.string(),
  output: z.unknown().optional(),
  error: Failure.optional(),
  fuel: z.number().nullable().describe("Null if it could not be run."),
});
type RivalAnswer = z.infer<typeof RivalAnswer>;

export const RivalAnswers = z.object({
  domain: z.string(),
  answers: z.array(RivalAnswer).describe("Of each gene as it is now."),
});

/** The run's own replies, as far as the rival declares the same, and then the rival's recording. */
function worldOf(workspace: Workspace, rival: Gene, past: PastRun): Replay {
  const own = new Recordings(workspace, rival).replayOf(past.input);
  if (!reachesOut(own.access)) return own;
  const shared = past.calls.filter(
    ({ request }) => !checkDeclared(own, request),
  );
  // A file or a variable is answered in turn too, and must not change midway.
  const read = new Set(shared.map(({ request }) => JSON.stringify(request)));
  const rest = own.calls.filter(
    ({ request }) => !read.has(JSON.stringify(request)),
  );
  return { ...own, calls: [...shared, ...rest] };
}

async function answerOf(
  workspace: Workspace,
  gene: Gene,
  past: PastRun,
): Promise<RivalAnswer> {
  const geneName = gene.name;
  try {
    const result = await callAsBefore(workspace, past, {
      gene,
      artifact: (await ensureBuilt(workspace, gene)).artifact,
      world: worldOf(workspace, gene, past),
      limits: limitsFor(workspace, {}, past.limits),
      validate: past.validate !== false,
    });
    const { output, fuel } = result;
    const error = result.ok ? undefined : result.error;
    return { geneName, output, error, fuel, ...compareEndings(past, result) };
  } catch (thrown) {
    const error = expectedFailure(thrown);
    return { geneName, error, fuel: null, matched: false };
  }
}

export async function tryRivals(
  workspace: Workspace,
  runId: string,
): Promise<z.infer<typeof RivalAnswers>> {
  const { project, store, signal } = workspace;
  const past = findRun(store, runId);
  const { domain } = loadGene(project, past.geneName).phenotype;
  const rivals = rivalsIn(project, domain);
  const answers: RivalAnswer[] = [];
  for (const rival of rivals) {
    const label = `Trying ${rival.name}`;
    workspace.onProgress({ label, done: answers.length, total: rivals.length });
    answers.push(await answerOf(workspace, rival, past));
    signal?.throwIfAborted();
  }
  return { domain, answers };
}
