/** The cells of a grid whose rows have a `data-place`, and whose cells a `data-column`. */
import { useEffect, useId, type MouseEvent } from "react";

/** With no column for the head of a row. */
export function cellUnder({
  target,
}: MouseEvent): { row: number; column?: number } | undefined {
  if (!(target instanceof Element)) return undefined;
  const row = target.closest<HTMLElement>("[data-place]")?.dataset.place;
  const column = target.closest<HTMLElement>("[data-column]")?.dataset.column;
  if (row === undefined) return undefined;
  return {
    row: Number(row),
    column: column === undefined ? undefined : Number(column),
  };
}

/** The id to give the active cell, which is brought into view whenever it moves. */
export function useActiveCell(row: number, column: number): string {
  const id = useId();
  useEffect(() => {
    document
      .getElementById(id)
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [id, row, column]);
  return id;
}
