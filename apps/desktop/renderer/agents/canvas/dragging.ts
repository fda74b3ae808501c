import type { DragEvent } from "react";
import type { Piece } from "../graph/pieces.ts";

const DRAG_TYPE = "application/x-rotifer-piece";

export interface Dragged {
  piece: Piece;
  /** The piece is added only once this has succeeded. */
  prepare?: () => Promise<void>;
}

/** A browser hides the data of a drag until the drop, and the highlight needs it sooner. */
let dragged: Dragged | undefined;

export function startDrag(
  { dataTransfer }: DragEvent,
  piece: Piece,
  prepare?: () => Promise<void>,
): void {
  dragged = { piece, prepare };
  dataTransfer.setData(DRAG_TYPE, "piece");
  dataTransfer.effectAllowed = "copy";
}

/** Undefined if the drag did not start in a palette. */
export function draggedIn({ dataTransfer }: DragEvent): Dragged | undefined {
  return dataTransfer.types.includes(DRAG_TYPE) ? dragged : undefined;
}
