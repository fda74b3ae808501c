import { dim, type Text } from "./text.ts";
import { fit, widthOf } from "./width.ts";

const GAP = "  ";
const LEAST_SHRUNK_WIDTH = 12;

export interface Column<Row> {
  title: string;
  cell(row: Row): Text;
  align?: "right";
  /**
   * What gives where the table is too wide: first the "cut" columns are
   * shortened, then the "drop" and "cut" ones go, from the right, and then the
   * "cut last" ones are shortened. The others are always whole.
   */
  whenNarrow?: "cut" | "drop" | "cut last";
}

export function numberColumn<Row>(
  title: string,
  valueOf: (row: Row) => number | null,
  format: (value: number) => string = (value) => value.toLocaleString("en-US"),
): Column<Row> {
  return {
    title,
    align: "right",
    cell(row) {
      const value = valueOf(row);
      return value === null ? dim("-") : format(value);
    },
  };
}

interface Sized extends Pick<Column<never>, "align" | "whenNarrow"> {
  cells: Text[];
  width: number;
}

function totalOf(widths: number[]): number {
  return widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length);
}

function leastWidthOf({ width }: Sized): number {
  return Math.min(width, LEAST_SHRUNK_WIDTH);
}

function narrowTo(available: number, columns: Sized[]): Sized[] {
  const fromRight = (...steps: Sized["whenNarrow"][]): Sized[] =>
    steps.flatMap((step) =>
      columns.filter(({ whenNarrow }) => whenNarrow === step).toReversed(),
    );
  let kept = columns;
  for (const spare of fromRight("drop", "cut")) {
    const needed = kept.map((column) =>
      column.whenNarrow === "cut" ? leastWidthOf(column) : column.width,
    );
    if (totalOf(needed) <= available) break;
    kept = kept.filter((column) => column !== spare);
  }
  for (const column of fromRight("cut", "cut last")) {
    const excess = totalOf(kept.map(({ width }) => width)) - available;
    if (excess <= 0) break;
    column.width = Math.max(column.width - excess, leastWidthOf(column));
  }
  return kept;
}

function place(cell: Text, { width, align }: Sized, isLast: boolean): Text {
  const text = fit(cell, width);
  const padding = " ".repeat(Math.max(width - widthOf(text), 0));
  const placed = align === "right" ? [padding, text] : [text, padding];
  if (!isLast) return [placed, GAP];
  return align === "right" ? placed : text;
}

/** The lines of a table. A column that is empty in every row is left out. */
export function table<Row>(
  columns: Column<Row>[],
  rows: readonly Row[],
  available: number,
): Text[] {
  const sized = columns.flatMap(({ title, cell, ...layout }): Sized[] => {
    const cells = rows.map(cell);
    const widest = cells
      .map(widthOf)
      .reduce((most, width) => Math.max(most, width), 0);
    if (widest === 0) return [];
    const width = Math.max(widest, widthOf(title));
    return [{ ...layout, cells: [dim(title), ...cells], width }];
  });
  const shown = narrowTo(available, sized);
  return Array.from({ length: rows.length + 1 }, (_, line) =>
    shown.map((column) =>
      place(column.cells[line] ?? "", column, column === shown.at(-1)),
    ),
  );
}
