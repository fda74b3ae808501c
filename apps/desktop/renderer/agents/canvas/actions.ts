/** What the pointer, the keys and the menus do to the selection. */
import type { AgentNode, Callee } from "@rotifer/engine";
import { wireId } from "@rotifer/engine/presentation";
import { CallError, failureOf } from "../../connection/call.ts";
import { formatJson } from "../../editor/json-text.ts";
import type { Session } from "../../project/session.ts";
import type { AgentDocument } from "../agent-document.ts";
import { isVacant } from "../graph/edits.ts";
import {
  neighbourOf,
  placeAll,
  positionOf,
  type Point,
} from "../graph/layout.ts";
import {
  calleeName,
  calleeOf,
  copyOf,
  mainPortOf,
  nodeIn,
  type Piece,
  type Placement,
} from "../graph/pieces.ts";

const NUDGE = 16;

export function selectedNodes({
  graph,
  selection,
}: AgentDocument): AgentNode[] {
  return [...selection.get()].flatMap((id) => nodeIn(graph, id) ?? []);
}

function add(document: AgentDocument, piece: Piece, place: Placement): void {
  const count = document.graph.nodes.length;
  document.edit({ type: "add", piece, ...place });
  document.select(document.graph.nodes.slice(count).map(({ id }) => id));
  document.tab.set("setup");
}

/** Of a new group of nodes, the first is the one to fill in next. */
export function addFirstSelected(
  document: AgentDocument,
  piece: Piece,
  place: Placement,
): void {
  add(document, piece, place);
  document.select([...document.selection.get()].slice(0, 1));
}

/** Whether the piece is a gene, champion or agent, and the node still waits for one. */
export function canFill(
  node: AgentNode | undefined,
  { nodes }: Piece,
): boolean {
  const [only, other] = nodes;
  return Boolean(
    node && isVacant(node) && only && !other && calleeName(calleeOf(only)),
  );
}

export function assign(
  document: AgentDocument,
  id: string,
  callee: Callee,
): void {
  const place = document.graph.nodes.findIndex((node) => node.id === id);
  document.edit({ type: "assign", id, callee });
  // It may have a new name now.
  document.select([document.graph.nodes[place]?.id ?? id]);
}

export function fill(
  document: AgentDocument,
  id: string,
  { nodes }: Piece,
): void {
  const callee = nodes[0] && calleeOf(nodes[0]);
  if (!callee) return;
  const { id: _id, ...choice } = callee;
  assign(document, id, choice);
}

/** In the selected wire, after the selected node, or else before the output. */
function placeFor(document: AgentDocument): Placement {
  const { graph } = document;
  const chosen = graph.wires.find((wire) =>
    document.selection.get().has(wireId(wire)),
  );
  if (chosen) return { into: wireId(chosen) };
  const last = selectedNodes(document).at(-1);
  const port = last && mainPortOf(last.kind);
  const [wire, other] = graph.wires.filter((one) =>
    port
      ? one.from === last.id && (one.port ?? "out") === port
      : nodeIn(graph, one.to)?.kind === "output",
  );
  if (wire && !other) return { into: wireId(wire) };
  return port ? { after: { from: last.id, port } } : {};
}

export function addFromPalette(document: AgentDocument, piece: Piece): void {
  const pending = document.pendingPlace.get();
  const vacant = selectedNodes(document).find((node) => canFill(node, piece));
  if (vacant && !pending) fill(document, vacant.id, piece);
  else addFirstSelected(document, piece, pending ?? placeFor(document));
  document.cue("canvas");
}

export function removeSelected(document: AgentDocument): void {
  document.edit({ type: "remove", ids: document.selection.get() });
}

export function duplicateSelected(document: AgentDocument): void {
  add(document, copyOf(document.graph, document.selection.get()), {});
}

export function selectAll(document: AgentDocument): void {
  document.select(document.graph.nodes.map(({ id }) => id));
}

export function tidyUp(document: AgentDocument): void {
  document.edit({ type: "tidy" });
  document.cue("fit");
}

export function stepTo(
  document: AgentDocument,
  direction: Point,
  keeps: boolean,
): void {
  const { graph, selection } = document;
  const from = selectedNodes(document).at(-1);
  const next = from ? neighbourOf(graph, from, direction) : graph.nodes[0];
  if (!next) return;
  const kept = keeps ? [...selection.get()].filter((id) => id !== next.id) : [];
  document.select([...kept, next.id]);
}

export function nudge(document: AgentDocument, direction: Point): void {
  const positions = new Map(
    selectedNodes(document).map((node) => {
      const { x, y } = positionOf(node);
      return [
        node.id,
        { x: x + direction.x * NUDGE, y: y + direction.y * NUDGE },
      ];
    }),
  );
  document.edit(
    { type: "move", positions },
    `nudge ${[...positions.keys()].join()}`,
  );
}

let copied: string | undefined;

/** Undefined when no node is selected. */
export function copySelected(document: AgentDocument): string | undefined {
  const piece = copyOf(document.graph, document.selection.get());
  return piece.nodes.length > 0 ? (copied = formatJson(piece)) : undefined;
}

export async function paste(
  { call }: Session,
  document: AgentDocument,
  text: string,
): Promise<void> {
  let piece: Piece;
  try {
    // It is either our own copy, or the engine refuses it below if it is no graph.
    const { nodes, wires } = JSON.parse(text) as Piece;
    piece = { nodes, wires };
    if (text.replaceAll("\r\n", "\n") !== copied)
      await call("agent.check", { graph: { ...piece } });
  } catch (thrown) {
    throw new CallError({
      message: "The clipboard holds no nodes",
      hint:
        thrown instanceof CallError
          ? failureOf(thrown).message
          : "copy nodes from a canvas, or the text of an agent's file",
    });
  }
  add(document, placeAll({ ...piece }), {});
}
