/** Dragging from the palette onto the canvas, into a wire, or onto a node that runs nothing yet. */
import { useReactFlow } from "@xyflow/react";
import { useState, type DragEvent, type DOMAttributes } from "react";
import { perform } from "../../frame/command.ts";
import type { AgentDocument } from "../agent-document.ts";
import { sizeOf } from "../graph/layout.ts";
import { nodeIn, type Piece } from "../graph/pieces.ts";
import { addFirstSelected, canFill, fill } from "./actions.ts";

const DRAG_TYPE = "application/x-rotifer-piece";

/** A browser hides the data of a drag until the drop, and the highlight needs it sooner. */
let dragged: Piece | undefined;
let beforeDrop: (() => Promise<void>) | undefined;

/** The piece is added only once `prepare` has succeeded. */
export function startDrag(
  { dataTransfer }: DragEvent,
  piece: Piece,
  prepare?: () => Promise<void>,
): void {
  dragged = piece;
  beforeDrop = prepare;
  dataTransfer.setData(DRAG_TYPE, "piece");
  dataTransfer.effectAllowed = "copy";
}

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

export function useDrop(document: AgentDocument): {
  /** The node or wire that would take what is being dragged. */
  target: string | undefined;
  handlers: DOMAttributes<HTMLDivElement>;
} {
  const flow = useReactFlow();
  const [target, setTarget] = useState<string>();
  const read = (
    event: DragEvent,
  ): { piece: Piece; node?: string; wire?: string } | undefined => {
    if (!dragged || !event.dataTransfer.types.includes(DRAG_TYPE))
      return undefined;
    event.preventDefault();
    const node = nodeIn(document.graph, idUnder(event.target, "node"));
    return {
      piece: dragged,
      node: canFill(node, dragged) ? node?.id : undefined,
      wire: idUnder(event.target, "edge"),
    };
  };
  const hover = (event: DragEvent): void => {
    const { node, wire } = read(event) ?? {};
    setTarget(node ?? wire);
  };
  const onDrop = (event: DragEvent): void => {
    const { piece, node, wire } = read(event) ?? {};
    setTarget(undefined);
    if (!piece) return;
    const { x, y } = flow.screenToFlowPosition({
      x: event.clientX,
      y: event.clientY,
    });
    const at = { x: x - sizeOf(piece.nodes[0]?.kind ?? "gene").width / 2, y };
    perform(async () => {
      if (beforeDrop) await beforeDrop();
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
