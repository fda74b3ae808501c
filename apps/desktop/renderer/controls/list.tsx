import {
  useCallback,
  useEffect,
  useId,
  useMemo,
  useRef,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import { stepFor } from "./step.ts";
import { useVirtualRows } from "./use-virtual-rows.ts";

const ROW_HEIGHT = 28;
const HEADING_HEIGHT = 36;

interface Props<Item> {
  label: string;
  items: readonly Item[];
  keyOf(item: Item): string;
  /** Neighbours with the same group get it as their heading. */
  groupOf?(item: Item): string;
  /** For rows of more than one line.  */
  heightOf?(item: Item): number | undefined;
  selected: string | undefined;
  /** On a click, and as the arrow keys move. */
  onSelect(item: Item): void;
  /** On Enter, and on a double click. */
  onActivate?(item: Item): void;
  activatesOnClick?: boolean;
  /** Keys that the list itself has no use for. */
  onKeyDown?(event: KeyboardEvent): void;
  empty?: ReactNode;
  children(item: Item): ReactNode;
}

type Row<Item> =
  { heading: string } | { heading?: undefined; item: Item; place: number };

function rowsOf<Item>(
  items: readonly Item[],
  groupOf?: (item: Item) => string,
): Row<Item>[] {
  let group: string | undefined;
  return items.flatMap((item, place): Row<Item>[] => {
    const previous = group;
    group = groupOf?.(item);
    return group === undefined || group === previous
      ? [{ item, place }]
      : [{ heading: group }, { item, place }];
  });
}

/** A list box of any length, which draws only the rows in view. */
export function List<Item>(props: Props<Item>): ReactElement {
  const {
    label,
    items,
    keyOf,
    groupOf,
    selected,
    onSelect,
    onActivate,
    empty,
    children,
  } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => rowsOf(items, groupOf), [items, groupOf]);
  const current = items.findIndex((item) => keyOf(item) === selected);
  const currentRow = rows.findIndex(
    (row) => row.heading === undefined && row.place === current,
  );
  const virtualizer = useVirtualRows(scroller, {
    count: rows.length,
    heightOf(index) {
      const row = rows[index];
      if (!row || row.heading !== undefined) return HEADING_HEIGHT;
      return props.heightOf?.(row.item) ?? ROW_HEIGHT;
    },
    kept: currentRow,
    keyOf: useCallback(
      (index: number) => `${index} ${rows[index]?.heading}`,
      [rows],
    ),
  });
  useEffect(() => {
    if (current >= 0) virtualizer.scrollToIndex(current === 0 ? 0 : currentRow);
  }, [virtualizer, current, currentRow]);

  if (items.length === 0) return <div className="list-empty">{empty}</div>;

  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    const next = items[stepFor(event.key, current, items.length, page) ?? -1];
    const chosen = items[current];
    if (next !== undefined) onSelect(next);
    else if (event.key === "Enter" && chosen !== undefined)
      onActivate?.(chosen);
    else return props.onKeyDown?.(event);
    event.preventDefault();
  };
  return (
    <div
      ref={scroller}
      className="list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
      onKeyDown={onKeyDown}
    >
      <div
        className="virtual-rows"
        style={{ height: virtualizer.getTotalSize() }}
      >
        {virtualizer.getVirtualItems().map(({ index, start, size }) => {
          const row = rows[index];
          const style = { top: start, height: size };
          if (!row) return null;
          if (row.heading !== undefined) {
            return (
              <div
                key={`heading ${index}`}
                className="list-heading heading"
                style={style}
                aria-hidden
              >
                <span className="clip" title={row.heading}>
                  {row.heading}
                </span>
              </div>
            );
          }
          const { item, place } = row;
          return (
            <div
              key={keyOf(item)}
              id={`${id}-${place}`}
              className="list-row"
              style={style}
              role="option"
              aria-selected={place === current}
              aria-posinset={place + 1}
              aria-setsize={items.length}
              aria-description={groupOf?.(item)}
              onClick={({ detail: clicks }) => {
                onSelect(item);
                if (clicks === (props.activatesOnClick ? 1 : 2))
                  onActivate?.(item);
              }}
            >
              {children(item)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
