import type { Grid } from "@rotifer/engine";
import { formatFuel } from "@rotifer/engine/presentation";
import { useVirtualizer } from "@tanstack/react-virtual";
import {
  memo,
  useRef,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from "react";
import { OutcomeMark } from "../cases/outcome-mark.tsx";
import { cellUnder, useActiveCell } from "../controls/grid-cells.ts";
import { stepFor } from "../controls/step.ts";
import { useVirtualRows } from "../controls/use-virtual-rows.ts";
import type { CaseRef } from "../project/view.ts";
import { shortName } from "./short-name.ts";

const ROW_HEIGHT = 30;
const NAME_WIDTH = 130;
const CELL_WIDTH = 112;
const FUEL_WIDTH = 56;

interface RowProps {
  grid: Grid;
  index: number;
  place: number;
  /** The selected column, if the selected cell is in this row. */
  column: number | undefined;
  selectedId: string;
  /** The columns in view, both included. */
  from: number;
  to: number;
}

/** Scrolling draws only the rows and columns that come into view. */
const Row = memo(function Row({
  grid,
  index,
  place,
  column,
  selectedId,
  from,
  to,
}: RowProps): ReactElement {
  const { name, inputPreview } = grid.cases[index] ?? {};
  return (
    <div
      className="grid-row"
      role="row"
      aria-rowindex={place + 2}
      data-place={place}
      data-selected={column !== undefined}
      style={{ top: place * ROW_HEIGHT }}
    >
      <div role="rowheader" title={`${name}\n${inputPreview}`}>
        <span className="clip">{name}</span>
        {grid.added.includes(index) && <span className="flip">added</span>}
      </div>
      {grid.columns.map((rival, at) => {
        if ((at < from || at > to) && at !== column) return null;
        const { geneName, outcomes, newlyPassed, newlyFailed } = rival;
        const outcome = outcomes[index];
        const fuel = rival.fuel?.[index];
        const flips = outcome === "passed" ? newlyPassed : newlyFailed;
        return (
          <div
            key={geneName}
            id={at === column ? selectedId : undefined}
            role="gridcell"
            aria-selected={at === column}
            aria-colindex={at + 2}
            data-column={at}
            style={{ gridColumn: at + 2 }}
          >
            {outcome ? (
              <OutcomeMark outcome={outcome} isBrief={outcome === "passed"} />
            ) : (
              <span className="muted small">not run</span>
            )}
            {outcome && flips.includes(index) && (
              <span className="flip" title="Changed since the last run">
                new
              </span>
            )}
            {typeof fuel === "number" && (
              <span className="case-fuel small muted">
                {formatFuel(fuel)} fuel
              </span>
            )}
          </div>
        );
      })}
    </div>
  );
});

interface Props {
  grid: Grid;
  /** The cases to show. */
  indexes: number[];
  cell: CaseRef | undefined;
  onSelect(cell: CaseRef | undefined): void;
}

export function CaseGrid({
  grid,
  indexes,
  cell,
  onSelect,
}: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const { columns } = grid;
  const cellWidth = CELL_WIDTH + (columns[0]?.fuel ? FUEL_WIDTH : 0);
  const column = columns.findIndex(({ geneName }) => geneName === cell?.gene);
  const place = cell && column >= 0 ? indexes.indexOf(cell.index) : -1;
  const virtualizer = useVirtualRows(scroller, {
    count: indexes.length,
    heightOf: () => ROW_HEIGHT,
    kept: place,
  });
  // eslint-disable-next-line react-hooks/incompatible-library -- We do not use the React Compiler.
  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => cellWidth,
    paddingStart: NAME_WIDTH,
  }).getVirtualItems();
  const selectedId = useActiveCell(place, column);

  /** With no column given, the first that fails, since that is what there is to see. */
  const select = (to: number, toColumn?: number): void => {
    const index = indexes[to];
    if (index === undefined) return;
    const failing = columns.find(
      ({ outcomes }) => outcomes[index] && outcomes[index] !== "passed",
    );
    const chosen =
      toColumn === undefined ? (failing ?? columns[0]) : columns[toColumn];
    if (chosen) onSelect({ gene: chosen.geneName, basis: "shared", index });
  };
  const onClick = (event: MouseEvent): void => {
    const clicked = cellUnder(event);
    if (clicked) select(clicked.row, clicked.column);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 1;
    const to = stepFor(event.key, place, indexes.length, page);
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (to !== undefined) select(to, column < 0 ? undefined : column);
    else if (sideways)
      select(Math.max(place, 0), Math.max(column + sideways, 0));
    else if (event.key === "Escape") onSelect(undefined);
    else return;
    event.preventDefault();
  };

  const layout = {
    minWidth: NAME_WIDTH + columns.length * cellWidth,
    "--columns": `minmax(${NAME_WIDTH}px, 1.7fr) repeat(${columns.length}, minmax(${cellWidth}px, 1fr))`,
    "--row-height": `${ROW_HEIGHT}px`,
  };
  return (
    <div
      ref={scroller}
      className="grid"
      role="grid"
      tabIndex={0}
      aria-label="Cases by rivals"
      aria-rowcount={indexes.length + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={place < 0 ? undefined : selectedId}
      style={{ scrollPadding: `${ROW_HEIGHT}px 0 0 ${NAME_WIDTH}px` }}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <div className="grid-head" role="rowgroup" style={layout}>
        <div className="grid-row" role="row" aria-rowindex={1}>
          <div role="columnheader">Case</div>
          {columns.map(({ geneName }) => (
            <div
              key={geneName}
              role="columnheader"
              title={geneName}
              aria-label={geneName}
            >
              <span className="clip">
                {columns.length > 4 ? shortName(geneName, 15) : geneName}
              </span>
            </div>
          ))}
        </div>
      </div>
      <div
        className="virtual-rows"
        role="rowgroup"
        style={{ ...layout, height: virtualizer.getTotalSize() }}
      >
        {virtualizer.getVirtualItems().map(({ index: at }) => (
          <Row
            key={indexes[at]}
            grid={grid}
            index={indexes[at] ?? 0}
            place={at}
            column={at === place ? column : undefined}
            selectedId={selectedId}
            from={across[0]?.index ?? 0}
            to={across.at(-1)?.index ?? 0}
          />
        ))}
      </div>
    </div>
  );
}
