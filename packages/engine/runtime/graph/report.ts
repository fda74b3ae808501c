/** The result of an agent whose output node has `report`: how each step went. */
import { z } from "zod";
import type { Failure } from "../failure.ts";
import type { AgentNode } from "./model.ts";
import type { Plan } from "./plan.ts";
import type { Step } from "./steps.ts";

export const RunReport = z.object({
  status: z.enum(["success", "partial", "aborted", "error"]),
  completedSteps: z.array(z.string()),
  stepResults: z.record(z.string(), z.unknown()),
  stepErrors: z.record(z.string(), z.string()).optional(),
  notes: z.record(z.string(), z.string()).optional(),
  error: z.string().optional(),
});
export type RunReport = z.infer<typeof RunReport>;

export function isReport(node: AgentNode | undefined): boolean {
  return node?.kind === "output" && node.report === true;
}

export function givesReport({ topology, resultNode = "" }: Plan): boolean {
  return isReport(topology.node(resultNode));
}

function statusAfter(
  { reason }: Failure,
  node: AgentNode | undefined,
): RunReport["status"] {
  if (reason !== "declined") return "error";
  return (node?.kind === "ask-user" && node.declinedAs) || "aborted";
}

function byName<T>(values: Map<string, T>): Record<string, T> | undefined {
  return values.size > 0 ? Object.fromEntries(values) : undefined;
}

/** `failed` is why the run ended early, if it did. */
export function reportOf(
  { topology }: Plan,
  records: ReadonlyMap<string, { step: Step; inner: Step[] }>,
  failed?: { error: Failure; node?: string },
): RunReport {
  const completedSteps: string[] = [];
  const results = new Map<string, unknown>();
  const errors = new Map<string, string>();
  const notes = new Map<string, string>();
  for (const node of topology.order) {
    const { id, kind, reportAs: name = id } = node;
    const { step, inner = [] } = records.get(id) ?? {};
    if (!step || !name || kind === "input" || kind === "output") continue;
    if (step.status === "ok") {
      completedSteps.push(name);
      results.set(name, kind === "cond" ? step.port === "true" : step.output);
    } else if (step.status === "skipped" || step.port) results.set(name, null);

    const lost = inner.flatMap(({ node, item, error }) =>
      error && node === id ? `item ${item}: ${error.message}` : [],
    );
    const message = lost.join("; ") || step.error?.message;
    if (message && step.error?.reason !== "declined") errors.set(name, message);
    if (node.lenient && step.logs.length > 0)
      notes.set(name, step.logs.join("\n"));
  }
  const status = failed
    ? statusAfter(failed.error, topology.node(failed.node ?? ""))
    : errors.size > 0
      ? "partial"
      : "success";
  const [stepErrors, noted] = [byName(errors), byName(notes)];
  return {
    status,
    completedSteps,
    stepResults: Object.fromEntries(results),
    ...(stepErrors && { stepErrors }),
    ...(noted && { notes: noted }),
    ...(failed && { error: failed.error.message }),
  };
}
