/** A failure as an exported server tells it, where there is no workbench to turn to. */
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { Step } from "@rotifer/engine";
import type { Failure, JsonObject } from "@rotifer/engine/standalone";
import { toSteps } from "../agent-steps.ts";
import { abridge, CallFailure, failureResult } from "../results.ts";

const MOST_LOG_CHARACTERS = 8000;

const HINTS: Partial<Record<Failure["reason"], string>> = {
  "missing-secret":
    "the user can set it in .env in the server's folder, and restart the server",
  "not-declared": "this server reaches only what its README lists",
  "private-address": "this server reaches only what its README lists",
  "invalid-input": "correct the arguments to fit the tool's inputSchema",
  declined:
    "the user stopped it, and nothing after the question has run; do not run it again unless they ask",
};

function hintFor({ reason, hint }: Failure): string {
  return (
    HINTS[reason] ??
    hint
      .replace(/ \(for test cases.*?\)|pass --\w+,? or /g, "")
      .replace("rotifer.json", "server.json")
      .replace(
        /.*`rotifer .*/,
        "the server's author can change this in Rotifer Workbench, and export it again",
      )
  );
}

/** Programs read a report's `status`, so it keeps its shape. */
export function failedReport(
  error: Failure,
  report: JsonObject,
): CallToolResult {
  const text = JSON.stringify({ ...report, hint: hintFor(error) });
  return { content: [{ type: "text", text }], isError: true };
}

interface Failed {
  error: Failure;
  node?: string;
  output?: unknown;
  logs?: string[];
  steps?: Step[];
}

export function failedCall(
  { error, node, output, logs = [], steps = [] }: Failed,
  shown = abridge,
): CallToolResult {
  const log = logs.join("\n").slice(-MOST_LOG_CHARACTERS).toWellFormed();
  return failureResult(
    new CallFailure(
      { ...error, hint: hintFor(error) },
      {
        // The usual next steps name the workbench's tools.
        next: undefined,
        node,
        output: shown(output),
        steps: steps.length > 0 ? toSteps(steps) : undefined,
        logs: log ? log.split("\n") : undefined,
      },
    ),
  );
}
