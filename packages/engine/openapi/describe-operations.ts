/** Operations as a person or an assistant chooses among them. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { expectedFailure } from "../runtime/failure.ts";
import type { ApiOperation } from "./api.ts";
import { planRequest } from "./request-plan.ts";
import { shownSource } from "./reading/job.ts";

const TURN_MS = 20;

export const OperationSummary = z.object({
  id: z.string(),
  gene: z.string(),
  method: z.string(),
  path: z.string(),
  summary: z.string(),
  tag: z.string(),
  document: z.string(),
  deprecated: z.boolean(),
  problem: z.string().optional().describe("Why it cannot be imported."),
});
export type OperationSummary = z.infer<typeof OperationSummary>;

/** Lets the engine answer others while it goes through thousands of operations. */
export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  signal: AbortSignal | undefined,
  work: (item: Item, place: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let since = performance.now();
  for (const [place, item] of items.entries()) {
    results.push(work(item, place));
    if (performance.now() - since < TURN_MS) continue;
    await nextTurn(undefined, { signal });
    since = performance.now();
  }
  return results;
}

function problemOf(operation: ApiOperation): string | undefined {
  try {
    planRequest(operation);
    return undefined;
  } catch (error) {
    return expectedFailure(error).message;
  }
}

export function summaryOf(operation: ApiOperation): OperationSummary {
  const { id, gene, method, path, summary, tag, deprecated } = operation;
  return {
    id,
    gene,
    method,
    path,
    summary,
    tag,
    deprecated,
    document: shownSource(operation.document.source),
    problem: problemOf(operation),
  };
}
