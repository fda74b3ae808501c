/** Dragging from the palette onto the canvas, into a wire, or onto a node that runs nothing yet. */
import type { AgentGraph } from "@rotifer/engine";
import { wireId } from "@rotifer/engine/presentation";
import { useReactFlow } from "@xyflow/react";
import { useState, type DragEvent, type DOMAttributes } from "react";
import { perform } from "../../frame/command.ts";
import type { AgentDocument } from "../agent-document.ts";
import { sizeOf } from "../graph/layout.ts";
import { nodeIn } from "../graph/pieces.ts";
import { addFirstSelected, canFill, fill } from "./actions.ts";
import { draggedIn, type Dragged } from "./dragging.ts";

/** The id of the node, or the wire, that an event happened on. */
export function idUnder(
  target: EventTarget | null,
  what: "node" | "edge",
): string | undefined {
  if (!(target instanceof Element)) return undefined;
  return (
    target.closest(`.react-flow__${what}`)?.getAttribute("data-id") ?? undefined
  );
}

/** The one wire of an agent with no steps, which takes the first wherever it is dropped. */
function bareWireOf({ nodes, wires: [wire] }: AgentGraph): string | undefined {
  const isBare = nodes.every(
    ({ kind }) => kind === "input" || kind === "output",
  );
  return isBare && wire ? wireId(wire) : undefined;
}

export function useDrop(document: AgentDocument): {
  /** The node or wire that would take what is being dragged. */
  target: string | undefined;
  handlers: DOMAttributes<HTMLDivElement>;
} {
  const flow = useReactFlow();
  const [target, setTarget] = useState<string>();
  const read = (
    event: DragEvent,
  ): (Dragged & { node?: string; wire?: string }) | undefined => {
    const dragged = draggedIn(event);
    if (!dragged) return undefined;
    event.preventDefault();
    const node = nodeIn(document.graph, idUnder(event.target, "node"));
    return {
      ...dragged,
      node: canFill(node, dragged.piece) ? node?.id : undefined,
      wire: idUnder(event.target, "edge") ?? bareWireOf(document.graph),
    };
  };
  const hover = (event: DragEvent): void => {
    const { node, wire } = read(event) ?? {};
    setTarget(node ?? wire);
  };
  const onDrop = (event: DragEvent): void => {
    const { piece, prepare, node, wire } = read(event) ?? {};
    setTarget(undefined);
    if (!piece) return;
    const { x, y } = flow.screenToFlowPosition({
      x: event.clientX,
      y: event.clientY,
    });
    const at = { x: x - sizeOf(piece.nodes[0]?.kind ?? "gene").width / 2, y };
    perform(async () => {
      if (prepare) await prepare();
      if (node) fill(document, node, piece);
      else addFirstSelected(document, piece, { at, into: wire });
      document.cue("canvas");
    });
  };
  const onDragLeave = (): void => setTarget(undefined);
  return {
    target,
    handlers: { onDragEnter: hover, onDragOver: hover, onDragLeave, onDrop },
  };
}
