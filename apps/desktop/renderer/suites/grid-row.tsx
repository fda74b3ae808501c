import {
  expectationKind,
  findCaseFault,
  previewJson,
  shorten,
} from "@rotifer/engine/presentation";
import { Plus, TriangleAlert } from "lucide-react";
import { memo, type ReactElement, type ReactNode } from "react";
import { cellValue, takesText } from "./cells.ts";
import type { Column, Row } from "./columns.ts";

export const ROW_HEIGHT = 28;
const SHOWN_LENGTH = 300;

export function faultOf({ value }: Row, isShared: boolean): string | undefined {
  return value.input === undefined
    ? "has no input"
    : findCaseFault(value, isShared)?.problem;
}

/** Text is bare only where it cannot be taken for another value, or for none. */
function CellValue({
  row,
  column,
}: {
  row: Row;
  column: Column;
}): ReactElement | null {
  const value = cellValue(row, column);
  const isData = column.part === "input" || column.part === "expected";
  if (!isData)
    return value === undefined ? null : (
      <span className="clip">{shorten(String(value), SHOWN_LENGTH)}</span>
    );
  if (value === undefined) {
    const kind = expectationKind(row.value);
    const isMoot = column.part === "expected" && kind !== "exact";
    return isMoot ? null : <i className="muted small">absent</i>;
  }
  const isBare =
    typeof value === "string" &&
    takesText(row, column) &&
    !/^$|^[\s"]|\s$|[\n\t]|^(null|true|false|absent)$/.test(value);
  const text = isBare
    ? shorten(value, SHOWN_LENGTH)
    : previewJson(value, SHOWN_LENGTH);
  return (
    <span
      className="clip mono"
      data-type={isBare ? undefined : value === null ? "null" : typeof value}
      title={text}
    >
      {text}
    </span>
  );
}

interface Props {
  /** Absent in the last row, where a new case is typed. */
  row: Row | undefined;
  index: number;
  place: number;
  columns: Column[];
  isShared: boolean;
  /** The selected columns, and the one with the focus; -1 where there is none. */
  left: number;
  right: number;
  focus: number;
  focusId: string;
  editor: ReactNode;
}

export const GridRow = memo(function GridRow({
  row,
  index,
  place,
  columns,
  isShared,
  left,
  right,
  focus,
  focusId,
  editor,
}: Props): ReactElement {
  const fault = row && faultOf(row, isShared);
  return (
    <div
      className="sheet-row"
      role="row"
      aria-rowindex={place + 2}
      data-place={place}
      style={{ top: place * ROW_HEIGHT }}
    >
      <div role="rowheader" title={fault && `This case ${fault}`}>
        {fault && (
          <TriangleAlert
            className="warn"
            role="img"
            aria-hidden={false}
            aria-label={fault}
          />
        )}
        {row ? (
          index + 1
        ) : (
          <Plus role="img" aria-hidden={false} aria-label="New case" />
        )}
      </div>
      {columns.map((column, at) => (
        <div
          key={column.title}
          id={at === focus ? focusId : undefined}
          role="gridcell"
          aria-selected={at >= left && at <= right}
          data-column={at}
          data-leads={column.leads}
        >
          {row ? (
            <CellValue row={row} column={column} />
          ) : (
            at === 1 && <span className="clip muted small">Type or paste</span>
          )}
          {at === focus && editor}
        </div>
      ))}
    </div>
  );
});
