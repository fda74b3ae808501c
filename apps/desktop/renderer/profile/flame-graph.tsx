import type { FlameBar, SourceLocation } from "@rotifer/engine";
import { formatFuel, formatShare } from "@rotifer/engine/presentation";
import {
  useEffect,
  useId,
  useState,
  type KeyboardEvent,
  type ReactElement,
} from "react";
import { Button, LinkButton } from "../controls/button.tsx";
import { describePlace } from "../controls/failure-notice.tsx";

const BAR_HEIGHT = 22;

type Span = Pick<FlameBar, "start" | "fuel">;

function overlaps(one: Span, other: Span): boolean {
  return (
    one.start < other.start + other.fuel && other.start < one.start + one.fuel
  );
}

/** The bar that an arrow key leads to. */
function neighbour(
  bars: readonly FlameBar[],
  from: FlameBar,
  key: string,
): FlameBar | undefined {
  const row = (step: number): FlameBar[] =>
    bars.filter(({ depth }) => depth === from.depth + step);
  switch (key) {
    case "ArrowUp":
      return row(-1).find((bar) => overlaps(bar, from));
    case "ArrowDown":
      return row(1).find((bar) => overlaps(bar, from));
    case "ArrowLeft":
      return row(0).findLast(({ start }) => start < from.start);
    case "ArrowRight":
      return row(0).find(({ start }) => start > from.start);
    default:
      return undefined;
  }
}

interface Props {
  bars: readonly FlameBar[];
  fuel: number;
  onOpen(location: SourceLocation): void;
}

/** Each call below its caller, as wide as its fuel. */
export function FlameGraph({ bars, fuel, onOpen }: Props): ReactElement {
  const id = useId();
  const [selected, select] = useState(bars[0]);
  const [zoomed, zoom] = useState<FlameBar>();
  const view: Span = zoomed ?? { start: 0, fuel };
  const shown = bars.filter((bar) => overlaps(bar, view));
  const selectedId = selected && `${id}-${bars.indexOf(selected)}`;
  useEffect(() => {
    document.getElementById(selectedId ?? "")?.scrollIntoView({
      block: "nearest",
    });
  }, [selectedId]);

  const costOf = (bar: FlameBar): string =>
    `${formatShare(bar.fuel / fuel)}, ${formatFuel(bar.fuel)} fuel`;
  const open = ({ kind, location }: FlameBar): void => {
    if (kind === "own" && location) onOpen(location);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!selected) return;
    if (event.key.startsWith("Arrow"))
      select(neighbour(shown, selected, event.key) ?? selected);
    else if (event.key === "Enter") open(selected);
    else if (event.key === " ")
      zoom(selected === zoomed ? undefined : selected);
    else return;
    event.preventDefault();
  };
  const rows = Math.max(0, ...shown.map(({ depth }) => depth + 1));
  return (
    <div className="flame">
      <div
        className="flame-scroller"
        role="listbox"
        tabIndex={0}
        aria-label="Flame graph"
        aria-description="Arrows move between calls, Space zooms, and Enter opens the source."
        aria-activedescendant={selectedId}
        onKeyDown={onKeyDown}
      >
        <div className="flame-bars" style={{ height: rows * BAR_HEIGHT }}>
          {shown.map((bar) => {
            const place = bars.indexOf(bar);
            const left = Math.max(0, (bar.start - view.start) / view.fuel);
            const width = Math.min(1, bar.fuel / view.fuel);
            return (
              <div
                key={place}
                id={`${id}-${place}`}
                className="flame-bar mono small"
                data-kind={bar.kind}
                role="option"
                aria-selected={bar === selected}
                aria-label={`${bar.name}, depth ${bar.depth + 1}, ${costOf(bar)}`}
                title={`${bar.name}: ${costOf(bar)}`}
                style={{
                  top: bar.depth * BAR_HEIGHT,
                  height: BAR_HEIGHT - 1,
                  left: `${left * 100}%`,
                  width: `${width * 100}%`,
                }}
                onClick={() => select(bar)}
                onDoubleClick={() => zoom(bar === zoomed ? undefined : bar)}
              >
                <span>{bar.name}</span>
              </div>
            );
          })}
        </div>
      </div>
      {selected && (
        <div className="flame-caption row small">
          <span className="mono clip">{selected.name}</span>
          <span className="amount">{costOf(selected)}</span>
          <span className="muted clip grow">
            {selected.kind === "own" && selected.location ? (
              <LinkButton onClick={() => open(selected)}>
                {describePlace(selected.location)}
              </LinkButton>
            ) : selected.location ? (
              describePlace(selected.location).replace(/^node_modules\//, "")
            ) : (
              selected.kind === "built-in" && "built in"
            )}
          </span>
          <Button onClick={() => zoom(zoomed ? undefined : selected)}>
            {zoomed ? "Zoom out" : "Zoom in"}
          </Button>
        </div>
      )}
    </div>
  );
}
