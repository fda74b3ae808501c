import { formatFuel } from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { Menu, MenuItem } from "../controls/menu.tsx";
import { isCurrent, rowsIn } from "../project/live-ranking.ts";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import {
  boxOf,
  frontierOf,
  isScored,
  layOutCosts,
  type CostLayout,
  type Scored,
  type Spot,
} from "./cost-layout.ts";
import { showCasesOf } from "./show-cases.ts";
import { useWidth } from "./use-width.ts";

function describe(row: Scored, frontier: Scored[]): string {
  const { geneName, passed, total, meanFuel } = row;
  const side = frontier.includes(row) ? ", on the frontier" : "";
  return `${geneName}: ${passed} of ${total} correct, ${formatFuel(meanFuel)} fuel${side}`;
}

interface MarkProps {
  spot: Spot;
  frontier: Scored[];
}

function Mark({ spot, frontier }: MarkProps): ReactElement {
  const session = useSession();
  const { cell } = useStore(session.view);
  const { rivals, isOnFrontier, label } = spot;
  const [best] = rivals;
  const isShared = rivals.length > 1;
  const text = rivals.map((row) => describe(row, frontier)).join("\n");
  const box = boxOf(spot);
  const mark = (
    <button
      type="button"
      className="cost-mark"
      style={box}
      title={text}
      aria-label={text}
      data-frontier={isOnFrontier}
      data-champion={best.champion}
      data-shared={isShared}
      data-chosen={rivals.some(({ geneName }) => geneName === cell?.gene)}
      onClick={isShared ? undefined : () => showCasesOf(session, best)}
    >
      {best.rank ?? "–"}
      {label && (
        <span
          className="cost-label"
          style={{
            left: label.left - box.left,
            top: label.top - box.top,
            width: label.width,
            textAlign:
              label.left + label.width < spot.x
                ? "right"
                : label.left > spot.x
                  ? "left"
                  : "center",
          }}
        >
          {label.text}
        </span>
      )}
    </button>
  );
  if (!isShared) return mark;
  return (
    <Menu trigger={mark} align="end">
      {rivals.map((row) => (
        <MenuItem key={row.geneName} onSelect={() => showCasesOf(session, row)}>
          {describe(row, frontier)}
        </MenuItem>
      ))}
    </Menu>
  );
}

function Axes({ plot, path, fuelTicks, shareTicks }: CostLayout): ReactElement {
  const [right, bottom] = [plot.left + plot.width, plot.top + plot.height];
  return (
    <svg className="picture" width="100%" height="100%" aria-hidden>
      {shareTicks.map(({ share, y }) => (
        <g key={share}>
          <line className="rule" x1={plot.left} x2={right} y1={y} y2={y} />
          <text x={plot.left - 4} y={y + 4} textAnchor="end">
            {Number((share * 100).toFixed(1))}%
          </text>
        </g>
      ))}
      <path
        className="axis"
        d={`M${plot.left} ${plot.top}V${bottom}H${right}`}
      />
      {fuelTicks.map(({ fuel, x }) => (
        <g key={fuel}>
          <line className="axis" x1={x} x2={x} y1={bottom} y2={bottom + 4} />
          <text x={x} y={bottom + 15} textAnchor="middle">
            {formatFuel(fuel)}
          </text>
        </g>
      ))}
      <text x={plot.left + plot.width / 2} y={bottom + 30} textAnchor="middle">
        fuel per case (log scale)
      </text>
      <polyline
        className="frontier"
        points={path.map(({ x, y }) => `${x},${y}`).join(" ")}
      />
    </svg>
  );
}

/** Each rival's share of right answers against its fuel, with the frontier. */
export function CostChart({ domain }: { domain: string }): ReactElement | null {
  const ranking = useStore(useSession().ranking.state);
  const [ref, width] = useWidth();
  const rows = rowsIn(ranking, domain).filter(isScored);
  // Scores on different cases do not belong in one picture.
  if (rows[0]?.basis !== "shared") return null;
  const height = Math.round(Math.min(Math.max(width * 0.66, 180), 340));
  const layout = width > 0 ? layOutCosts(rows, width, height) : undefined;
  const frontier = frontierOf(rows);
  const names = frontier.map(({ geneName }) => geneName).join(", ");
  return (
    <figure className="cost-chart section" aria-labelledby="cost-chart-title">
      <h2 className="heading" id="cost-chart-title">
        Correctness against cost
      </h2>
      <div
        ref={ref}
        className="cost-plot"
        style={{ height }}
        data-outdated={!isCurrent(ranking, domain)}
      >
        {layout && <Axes {...layout} />}
        {layout?.spots.map((spot) => (
          <Mark key={spot.rivals[0].geneName} spot={spot} frontier={frontier} />
        ))}
      </div>
      <figcaption className="small muted" title={names}>
        {rows.length === 1
          ? "A rival would appear here beside it."
          : "Numbers are ranks. Filled marks are the frontier: no rival does as well for less."}
        {layout?.spots.some(({ rivals }) => rivals.length > 1) &&
          " A square holds several."}
        <span className="unseen">
          {" "}
          On the frontier, cheapest first: {names}.
        </span>
      </figcaption>
    </figure>
  );
}
