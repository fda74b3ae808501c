/** The graph as React Flow wants it. */
import type { Port, Wire } from "@rotifer/engine";
import { NODE_TITLES, portsOf, wireId } from "@rotifer/engine/presentation";
import type { Connection, EdgeTypes, NodeTypes } from "@xyflow/react";
import { positionOf, sizeOf } from "../graph/layout.ts";
import { wireFrom } from "../graph/pieces.ts";
import type { Editing } from "../use-editing.ts";
import { faceOf, worstOf } from "./face.ts";
import { NodeCard, type CardNode } from "./node-card.tsx";
import { WireLine, type WireEdge } from "./wire-line.tsx";

type Shown = Pick<Editing, "graph" | "selection" | "check" | "stale"> & {
  steps: Editing["bench"]["steps"];
  isPast: boolean;
};

/** React Flow finds a node's handles anew when its type changes, so each kind is a type. */
export const NODE_TYPES: NodeTypes = Object.fromEntries(
  Object.keys(NODE_TITLES).map((kind) => [`kind-${kind}`, NodeCard]),
);
export const EDGE_TYPES: EdgeTypes = { wire: WireLine };

export function wireOf({
  source,
  sourceHandle,
  target,
}: Pick<Connection, "source" | "target"> & {
  sourceHandle?: string | null;
}): Wire {
  // A handle's id is its port.
  return wireFrom({ from: source, port: sourceHandle as Port }, target);
}

export function nodesOf({
  graph,
  selection,
  check,
  stale,
  steps,
  isPast,
}: Shown): CardNode[] {
  const problems = Map.groupBy(check?.problems ?? [], ({ node }) => node);
  const reports = new Map(Object.entries(check?.nodes ?? {}));
  const caught = new Set(
    graph.wires.flatMap(({ from, port }) => (port === "failure" ? from : [])),
  );
  return graph.nodes.map((node) => {
    const { id, kind } = node;
    const face = faceOf(node, {
      report: reports.get(id),
      problem: worstOf(problems.get(id)),
      step: steps.get(id),
      isStale: stale.has(id),
      isPast,
      isCaught: caught.has(id),
    });
    return {
      id,
      type: `kind-${kind}`,
      data: face,
      position: positionOf(node),
      ...sizeOf(kind),
      measured: sizeOf(kind),
      selected: selection.has(id),
      ariaRole: "group",
      ariaLabel: [id, face.detail, face.note].filter(Boolean).join(", "),
    };
  });
}

/** A wire with a missing end cannot be drawn; the list of problems has it. */
export function edgesOf({
  graph,
  selection,
  check,
  stale,
  steps,
}: Shown): WireEdge[] {
  const problems = Map.groupBy(check?.problems ?? [], ({ wire }) => wire);
  const kinds = new Map(graph.nodes.map(({ id, kind }) => [id, kind]));
  const distinct = new Map(graph.wires.map((wire) => [wireId(wire), wire]));
  return [...distinct].flatMap(([id, { from, port = "out", to, waits }]) => {
    const [source, target] = [kinds.get(from), kinds.get(to) ?? "input"];
    if (!source || !portsOf(source).includes(port) || target === "input")
      return [];
    const problem = worstOf(problems.get(id));
    const wasTaken = steps.get(from)?.port === port && !stale.has(from);
    return {
      id,
      type: "wire",
      source: from,
      sourceHandle: port,
      target: to,
      data: { problem },
      selected: selection.has(id),
      className: `port-${waits ? "waits" : port} wire-${problem?.severity ?? (wasTaken ? "taken" : "plain")}`,
      ariaLabel: `Wire from ${from}${port === "out" ? "" : ` (${port})`} to ${to}${waits ? ", which only waits" : ""}`,
    };
  });
}
