/** Records a model's answers to a skill's cases, so that tests and the Arena can judge them. */
import { schemaOf } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail, RotiferError } from "../runtime/failure.ts";
import { pinnedConditions } from "../runtime/sandbox/call-gene.ts";
import type { RecordReport, Wanted } from "../testing/record-cases.ts";
import { Recordings } from "../testing/recordings.ts";
import type { Contestant } from "../testing/run-case.ts";
import { callAndAnswer } from "./call-skill.ts";
import { modelFor } from "./choose-model.ts";

export async function recordSkill(
  workspace: Workspace,
  { gene, artifact }: Contestant,
  cases: Wanted[],
  all: boolean,
): Promise<RecordReport> {
  const model =
    modelFor(workspace) ??
    fail("nobody-to-ask", "there is no model to ask", {
      hint: "name one with `rotifer agent model --url <address> --model <name>`",
    });
  const recordings = new Recordings(workspace, gene);
  const report: RecordReport = { recorded: [], failed: [], requests: 0 };
  const options = { signal: workspace.signal };
  for (const [done, { trial, testCase }] of cases.entries()) {
    const { name, input } = testCase;
    const label = `Recording ${gene.name}`;
    workspace.onProgress({ label, done, total: cases.length });
    const call = {
      artifact,
      input,
      limits: trial.limits,
      waits: false,
      outputSchema: schemaOf(gene, "outputSchema"),
      ...pinnedConditions(trial.seed),
    };
    const known = all ? [] : recordings.replayOf(input).calls;
    const replayed = await callAndAnswer(workspace, gene, call, known, options);
    if (replayed.calls.length > 0) continue;

    const { result, calls } = await callAndAnswer(
      workspace,
      gene,
      call,
      model,
      options,
    );
    report.requests += result.requests;
    // A wrong answer is the model's answer all the same.
    if (calls.length > 0)
      report.recorded.push({ name, ...recordings.save({ input, calls }) });
    else if (result.ok || result.error.kind === "refused") continue;
    else if (result.error.kind === "cancelled")
      throw new RotiferError(result.error);
    else report.failed.push({ name, error: result.error });
  }
  return report;
}
