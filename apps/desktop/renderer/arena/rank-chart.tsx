import type { Place, Round } from "@rotifer/engine";
import { describePlace } from "@rotifer/engine/presentation";
import { useEffect, useRef, useState, type ReactElement } from "react";
import { LinkButton } from "../controls/button.tsx";
import { formatFullMoment } from "../controls/moment.ts";
import { showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { shortName } from "./short-name.ts";
import { useWidth } from "./use-width.ts";

const LEAST_STEP = 26;
const AXIS_HEIGHT = 20;
const TIME_WIDTH = 120;

interface Stop {
  round: number;
  row: number;
  place: Place;
}

/** Each gene has a row of its own in each round, so no two lines ever run together. */
function stopsByGene(rounds: Round[]): Map<string, Stop[]> {
  const stops = new Map<string, Stop[]>();
  for (const [round, { places }] of rounds.entries()) {
    for (const [row, place] of places.entries()) {
      const own = stops.get(place.geneName) ?? [];
      own.push({ round, row, place });
      stops.set(place.geneName, own);
    }
  }
  return stops;
}

interface LineProps {
  stops: Stop[];
  xOf(round: number): number;
  yOf(row: number): number;
  isLit: boolean;
  /** The round after which a line runs on to its name. */
  lastRound: number;
}

function Line({ stops, xOf, yOf, isLit, lastRound }: LineProps): ReactElement {
  const steps = stops.map(({ round, row }, at) => {
    const last = stops[at - 1];
    const [x, y] = [xOf(round), yOf(row)];
    if (last?.round !== round - 1) return `M${x} ${y}`;
    const bend = xOf(round - 0.5);
    return `C${bend} ${yOf(last.row)} ${bend} ${y} ${x} ${y}`;
  });
  if (stops.at(-1)?.round === lastRound) steps.push(`H${xOf(lastRound + 0.5)}`);
  // A long level stretch needs no marks, unless the gene has no rank along it.
  const marked = stops.filter(
    ({ round, row, place }, at) =>
      place.rank === null ||
      [stops[at - 1], stops[at + 1]].some(
        (next) => next?.row !== row || Math.abs(next.round - round) > 1,
      ),
  );
  return (
    <g className="rank-line" data-lit={isLit}>
      <path d={steps.join("")} />
      {marked.map(({ round, row, place }) => (
        <circle
          key={round}
          cx={xOf(round)}
          cy={yOf(row)}
          r={3.5}
          data-ranked={place.rank !== null}
        >
          <title>{`${place.geneName}: ${describePlace(place)}`}</title>
        </circle>
      ))}
    </g>
  );
}

interface Props {
  rounds: Round[];
  chosen: number;
  onChoose(round: number): void;
}

/** Rank over time: a column for each change, and a line for each gene, named where it ends. */
export function RankChart({ rounds, chosen, onChoose }: Props): ReactElement {
  const session = useSession();
  const [ref, room] = useWidth();
  const [pointed, setPointed] = useState<string>();
  const picture = useRef<SVGSVGElement>(null);
  const latest = rounds.at(-1)?.places ?? [];
  const lit = pointed ?? latest[0]?.geneName;
  const rowCount = Math.max(...rounds.map(({ places }) => places.length));
  const rowHeight = rowCount > 6 ? 20 : 28;
  const height = rowCount * rowHeight;
  const step = Math.max(room / rounds.length, LEAST_STEP);
  const width = step * rounds.length;
  const xOf = (round: number): number => (round + 0.5) * step;
  const yOf = (row: number): number => (row + 0.5) * rowHeight;
  const every = Math.ceil(TIME_WIDTH / step);
  useEffect(() => {
    // Sideways only: scrollIntoView would also move the page under the user.
    const scroller = picture.current?.parentElement;
    scroller?.scrollTo({
      left: (chosen + 0.5) * step - scroller.clientWidth / 2,
    });
  }, [chosen, step]);
  const lines = [...stopsByGene(rounds)].sort(
    ([one], [other]) => Number(one === lit) - Number(other === lit),
  );
  return (
    <div className="rank-chart" style={{ lineHeight: `${rowHeight}px` }}>
      <div className="small muted" aria-hidden>
        {Array.from({ length: rowCount }, (_, row) => (
          <div key={row}>{row + 1}</div>
        ))}
      </div>
      <div
        ref={ref}
        className="rank-plot"
        role="img"
        tabIndex={0}
        aria-label={`Rank over ${rounds.length} rankings. The table below gives each in words.`}
      >
        <svg
          ref={picture}
          className="picture"
          width={width}
          height={height + AXIS_HEIGHT}
        >
          {rounds.map(({ at }, round) => (
            <g key={round} onClick={() => onChoose(round)}>
              <rect
                className="rank-band"
                data-chosen={round === chosen}
                x={round * step}
                width={step}
                height={height}
                rx={4}
              >
                <title>{formatFullMoment(at)}</title>
              </rect>
              {(rounds.length - 1 - round) % every === 0 &&
                round >= every - 1 && (
                  <text
                    x={every === 1 ? xOf(round) : (round + 1) * step - 2}
                    y={height + 14}
                    textAnchor={every === 1 ? "middle" : "end"}
                  >
                    {new Date(at).toLocaleString(undefined, {
                      month: "short",
                      day: "numeric",
                      hour: "numeric",
                      minute: "2-digit",
                    })}
                  </text>
                )}
            </g>
          ))}
          {lines.map(([gene, stops]) => (
            <Line
              key={gene}
              stops={stops}
              xOf={xOf}
              yOf={yOf}
              isLit={gene === lit}
              lastRound={rounds.length - 1}
            />
          ))}
        </svg>
      </div>
      <div className="rank-names">
        {latest.map(({ geneName }) => (
          <LinkButton
            key={geneName}
            className="plain clip small"
            title={geneName}
            aria-label={geneName}
            data-lit={geneName === lit}
            onClick={() => showGene(session, geneName)}
            onPointerEnter={() => setPointed(geneName)}
            onPointerLeave={() => setPointed(undefined)}
            onFocus={() => setPointed(geneName)}
            onBlur={() => setPointed(undefined)}
          >
            {shortName(geneName, 20)}
          </LinkButton>
        ))}
      </div>
    </div>
  );
}
