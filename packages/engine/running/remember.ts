import { previewJson } from "../presentation/preview.ts";
import type { Workspace } from "../project/workspace.ts";
import type { Provenance } from "../runtime/capabilities/provenance.ts";
import type { Redactor } from "../runtime/capabilities/redaction.ts";
import { newRunId } from "../store/history.ts";
import { recordRun, type RunDetail, type RunSummary } from "../store/runs.ts";

type Ran = Provenance &
  Pick<RunDetail, "output" | "error" | "logs"> &
  Pick<RunSummary, "fuel" | "memoryBytes" | "durationMs">;

type Circumstances = Omit<RunDetail, "output" | "error" | "logs"> &
  Pick<
    RunSummary,
    "geneName" | "startedAt" | "versionId" | "stepOf" | "replayOf"
  > & { sandboxed?: boolean };

/** Adds a gene's run to the history, without its secrets, and gives its id. */
export function remember(
  { store, caller, client }: Workspace,
  redactor: Redactor,
  result: Ran,
  {
    geneName,
    startedAt,
    versionId,
    stepOf,
    replayOf,
    sandboxed = true,
    ...detail
  }: Circumstances,
): string {
  const input = redactor.json(detail.input);
  const error = result.error && redactor.failure(result.error);
  const { fuel, memoryBytes, durationMs, source, requests, sent, capturedAt } =
    result;
  const runId = newRunId();
  recordRun(
    store,
    {
      runId,
      geneName,
      caller,
      client,
      stepOf,
      replayOf,
      versionId,
      startedAt,
      sandboxed,
      outcome: error?.kind ?? "ok",
      inputPreview: previewJson(input),
      fuel,
      memoryBytes,
      durationMs,
      source,
      requests,
      sent,
      capturedAt,
    },
    {
      ...detail,
      input,
      output: redactor.json(result.output),
      error,
      logs: result.logs.map((line) => redactor.text(line)),
    },
  );
  return runId;
}
