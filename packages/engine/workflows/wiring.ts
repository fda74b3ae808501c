/** The wires that make the executor keep a workflow's rules of order and skipping. */
import { wireId } from "../presentation/agent-graphs.ts";
import type { Wire } from "../runtime/graph/model.ts";
import type { Holds } from "./approvals.ts";
import type { Dependencies } from "./dependencies.ts";
import type { WorkflowStep } from "./read-step.ts";

/** A wire without its end. */
export type Source = Pick<Wire, "from" | "port" | "waits">;

function distinct(sources: Source[]): Source[] {
  const byId = new Map<string, Source>();
  for (const source of sources) {
    const id = wireId({ ...source, to: "" });
    if (!byId.has(id) || !source.waits) byId.set(id, source);
  }
  return [...byId.values()];
}

/** By step, in an order in which each comes after its sources. */
export function sourcesOf(
  dependencies: Dependencies,
  holds: Holds,
  input: string,
): Map<WorkflowStep, Source[]> {
  const sources = new Map<WorkflowStep, Source[]>();
  const lineage = new Map<string, Set<string>>();
  const depthOf = (step: WorkflowStep): number =>
    holds.before.get(step)?.size ?? 0;

  const forNeed = (step: WorkflowStep, need: WorkflowStep): Source[] => {
    const from = need.node;
    if (need.type !== "conditional") return [{ from }];
    const port = dependencies.portTo(step, need);
    if (port) return [{ from, port }];
    const wait: Source = { from, port: "true", waits: true };
    // Its branch leads here already, but at a join that branch may be skipped.
    if (dependencies.sidesOf(step, need).length > 0)
      return dependencies.isJoin(step) ? [wait] : [];
    // It runs whenever the conditional does. Wires from both ports would make
    // whatever follows it a join, which no choice of that conditional could skip.
    return [...(sources.get(need) ?? []), wait];
  };

  for (const step of dependencies.steps.toSorted(
    (one, other) => depthOf(one) - depthOf(other),
  )) {
    const all = distinct([
      { from: input },
      ...[...dependencies.needsOf(step)].flatMap((need) => forNeed(step, need)),
      ...(holds.approvals.get(step) ?? []).map((question) => ({
        from: question.node,
        ...(dependencies.choicesBefore(question).length > 0 && { waits: true }),
      })),
    ]);
    const carrying = all.filter(({ waits }) => !waits).map(({ from }) => from);
    const implied = new Set(
      carrying.flatMap((from) => [...(lineage.get(from) ?? [])]),
    );
    lineage.set(step.node, new Set([...carrying, ...implied]));
    // A wire that others imply only clutters the canvas. At a join, those others may be skipped.
    const isJoin = dependencies.isJoin(step);
    sources.set(
      step,
      all.filter(
        ({ from, port }) =>
          port || !implied.has(from) || (isJoin && from !== input),
      ),
    );
  }
  return sources;
}
