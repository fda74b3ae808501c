import {
  useEffect,
  useRef,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from "react";
import { cellUnder, useActiveCell } from "../controls/grid-cells.ts";
import { useVirtualRows } from "../controls/use-virtual-rows.ts";
import { perform } from "../frame/command.ts";
import { useStore } from "../state/store.ts";
import { fillCells } from "./case-edits.ts";
import { CellEditor } from "./cell-editor.tsx";
import { copyCells, pasteCells } from "./clipboard.ts";
import type { Column } from "./columns.ts";
import { editCell, pressKey } from "./grid-keys.ts";
import { GridRow, ROW_HEIGHT } from "./grid-row.tsx";
import { selectionOf, type Place, type Sheet } from "./sheet.ts";
import { finishTyping } from "./typing.ts";

const NUMBER_WIDTH = 56;

/** The least width, and the share of what is left. */
function sizeOf({ part, field }: Column): [number, number] {
  if (part === "kind" || part === "tolerance") return [74, 0];
  if (part === "name") return [100, 1];
  return field === undefined ? [160, 3] : [104, 1.5];
}

function placeOf(event: MouseEvent): ReturnType<typeof cellUnder> {
  const { target } = event;
  const isInEditor =
    target instanceof Element && target.closest(".cell-editor");
  return isInEditor ? undefined : cellUnder(event);
}

/** On the document, since a browser sends these to the text selection and not to the focus. */
function listenToClipboard(sheet: Sheet): () => void {
  const listening = new AbortController();
  for (const type of ["copy", "cut", "paste"] as const) {
    const listener = (event: ClipboardEvent): void => {
      const { clipboardData } = event;
      if (document.activeElement !== sheet.element || !clipboardData) return;
      event.preventDefault();
      perform(() => {
        (type === "paste" ? pasteCells : copyCells)(sheet, clipboardData);
        if (type === "cut") fillCells(sheet, undefined);
      });
    };
    document.addEventListener(type, listener, { signal: listening.signal });
  }
  return () => listening.abort();
}

export function SuiteGrid({
  sheet,
  isShared,
}: {
  sheet: Sheet;
  isShared: boolean;
}): ReactElement {
  const state = useStore(sheet.state);
  const { rows, columns, shown, focus, anchor, typing } = state;
  const { top, bottom, left, right } = selectionOf(state);
  const focusId = useActiveCell(focus.row, focus.column);
  const scroller = useRef<HTMLDivElement>(null);
  const isDragging = useRef(false);
  const virtualizer = useVirtualRows(scroller, {
    count: shown.length + 1,
    heightOf: () => ROW_HEIGHT,
    kept: focus.row,
  });
  useEffect(() => {
    sheet.attach(scroller.current);
    const stop = listenToClipboard(sheet);
    return () => {
      stop();
      sheet.attach(null);
    };
  }, [sheet]);

  const point = (event: MouseEvent, isExtending: boolean): void => {
    const { row, column } = placeOf(event) ?? {};
    if (row === undefined) return;
    if (!finishTyping(sheet)) return event.preventDefault();
    const to: Place = { row, column: column ?? 0 };
    const from = isExtending
      ? anchor
      : { row, column: column ?? columns.length };
    sheet.select(to, from);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget) return;
    // A cell whose text was refused is still open, and the keys are its.
    if (typing)
      return event.key === "Tab"
        ? undefined
        : event.currentTarget.querySelector("textarea")?.focus();
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 1;
    if (pressKey(sheet, event.nativeEvent, page)) event.preventDefault();
  };

  const sizes = columns.map(sizeOf);
  const layout = {
    minWidth: sizes.reduce((sum, [width]) => sum + width, NUMBER_WIDTH),
    "--columns": `${NUMBER_WIDTH}px ${sizes.map(([width, share]) => `minmax(${width}px, ${share}fr)`).join(" ")}`,
    "--row-height": `${ROW_HEIGHT}px`,
  };
  return (
    <div
      ref={scroller}
      className="sheet"
      role="grid"
      tabIndex={0}
      aria-label={`Cases of ${sheet.document.path}`}
      aria-multiselectable
      aria-rowcount={shown.length + 2}
      aria-activedescendant={focusId}
      style={{ scrollPadding: `${ROW_HEIGHT}px 0 0 ${NUMBER_WIDTH}px` }}
      onKeyDown={onKeyDown}
      onMouseDown={(event) => {
        isDragging.current = placeOf(event) !== undefined;
        point(event, event.shiftKey);
      }}
      onMouseOver={(event) => {
        isDragging.current &&= event.buttons === 1;
        if (isDragging.current && !typing) point(event, true);
      }}
      onDoubleClick={(event) => placeOf(event) && !typing && editCell(sheet)}
    >
      <div className="sheet-head" role="rowgroup" style={layout}>
        <div className="sheet-row" role="row" aria-rowindex={1}>
          <div role="columnheader">Case</div>
          {columns.map(({ title, part, field, leads, types }) => (
            <div
              key={title}
              role="columnheader"
              data-leads={leads}
              title={`${title}: ${types.join(" or ")}`}
            >
              {field !== undefined && (
                <span className="clip sheet-part">{part}.</span>
              )}
              <span className="clip">{field ?? title}</span>
            </div>
          ))}
        </div>
      </div>
      <div
        className="virtual-rows"
        role="rowgroup"
        style={{ ...layout, height: virtualizer.getTotalSize() }}
      >
        {virtualizer.getVirtualItems().map(({ index: place }) => {
          const index = shown[place] ?? rows.length;
          const isSelected = place >= top && place <= bottom;
          const hasFocus = place === focus.row;
          return (
            <GridRow
              key={place}
              row={rows[index]}
              index={index}
              place={place}
              columns={columns}
              isShared={isShared}
              left={isSelected ? left : -1}
              right={isSelected ? right : -1}
              focus={hasFocus ? focus.column : -1}
              focusId={focusId}
              editor={
                hasFocus &&
                typing && <CellEditor sheet={sheet} typing={typing} />
              }
            />
          );
        })}
      </div>
    </div>
  );
}
