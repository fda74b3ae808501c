/** Which results of a run no longer follow from the graph. */
import type { AgentGraph, AgentNode, Step } from "@rotifer/engine";
import { wireId } from "@rotifer/engine/presentation";
import { isSameJson } from "./same-json.ts";

function meaningOf(node: AgentNode): AgentNode {
  const { position: _position, label: _label, ...meaning } = node;
  return meaning;
}

/** The graph without what only the eye needs, so that moving a node changes nothing. */
export function withoutLayout(graph: AgentGraph): AgentGraph {
  return { ...graph, nodes: graph.nodes.map(meaningOf) };
}

function wiresByTarget({ wires }: AgentGraph): Map<string, string> {
  const found = new Map<string, string>();
  for (const wire of wires)
    found.set(
      wire.to,
      `${found.get(wire.to) ?? ""} ${wireId(wire)} ${wire.waits}`,
    );
  return found;
}

/** The nodes that were edited or rewired since `then`, or have `otherCause`, and all that follow them. */
export function staleNodes(
  then: AgentGraph,
  now: AgentGraph,
  steps: ReadonlyMap<string, Step>,
  otherCause: (node: AgentNode) => boolean,
): Set<string> {
  const old = new Map(then.nodes.map((node) => [node.id, node]));
  const [wiresThen, wiresNow] = [wiresByTarget(then), wiresByTarget(now)];
  const hasChanged = (node: AgentNode): boolean => {
    const before = old.get(node.id);
    if (!before || wiresThen.get(node.id) !== wiresNow.get(node.id))
      return true;
    // Pinning what the run itself saw changes no result.
    const step = steps.get(node.id);
    const pinsTheRun =
      node.pinned &&
      (["input", "output"] as const).every((side) => {
        const value = node.pinned?.[side];
        return value === undefined
          ? before.pinned?.[side] === undefined
          : isSameJson(value, step?.[side]);
      });
    const compared = pinsTheRun ? { ...node, pinned: before.pinned } : node;
    return !isSameJson(meaningOf(before), meaningOf(compared));
  };
  const stale = new Set(
    now.nodes
      .filter((node) => hasChanged(node) || otherCause(node))
      .map(({ id }) => id),
  );
  for (const id of stale)
    for (const { from, to } of now.wires) if (from === id) stale.add(to);
  return stale;
}
