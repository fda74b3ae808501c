import type { Ranking, RoundChange } from "@rotifer/engine";
import {
  describeProvenance,
  formatDuration,
  formatFuel,
  formatScore,
  placesGained,
} from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { LinkButton } from "../controls/button.tsx";
import { Meter } from "../controls/meter.tsx";
import { RecordButton } from "../permissions/record-button.tsx";
import { showFile, showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { showCasesOf } from "./show-cases.ts";

const BASIS_NOTES = {
  shared: undefined,
  own: "on its own cases",
  generated: "on generated inputs",
};

function Move({ places }: { places: number }): ReactElement {
  const label = `${places > 0 ? "up" : "down"} ${Math.abs(places)}`;
  return (
    <span
      className={places > 0 ? "move good" : "move bad"}
      role="img"
      aria-label={label}
      title={`Moved ${label} at the last change`}
    >
      {places > 0 ? "▲" : "▼"}
      {Math.abs(places)}
    </span>
  );
}

interface RowProps {
  row: Ranking;
  move: number;
  isCurrent: boolean;
}

function Row({ row, move, isCurrent }: RowProps): ReactElement {
  const session = useSession();
  const {
    geneName: gene,
    passed,
    total,
    meanFuel,
    meanMs,
    fitness,
    safety,
    error,
  } = row;
  const note = [
    row.reason,
    BASIS_NOTES[row.basis],
    row.source !== "local" && describeProvenance(row),
  ]
    .filter(Boolean)
    .join(" · ");
  const showTests = (): void => showGene(session, gene, "tests");
  const showError = (): void =>
    error?.location
      ? showFile(session, error.location, gene)
      : showGene(session, gene, "problems");
  return (
    <tr>
      <td className="rank">{row.rank ?? "–"}</td>
      <th scope="row">
        <div className="row wrapping ranking-name">
          <LinkButton
            className="plain clip gene-name"
            title={gene}
            onClick={() => showGene(session, gene)}
          >
            {gene}
          </LinkButton>
          {row.champion && isCurrent && (
            <span className="chip accent">champion</span>
          )}
          {move !== 0 && isCurrent && <Move places={move} />}
        </div>
        {note && (
          <div className="ranking-note small muted" title={note}>
            {error ? (
              <LinkButton className="plain bad clip" onClick={showError}>
                {note}
              </LinkButton>
            ) : (
              note
            )}
          </div>
        )}
      </th>
      <td>
        {row.status === "unrecorded" ? (
          <RecordButton gene={gene} />
        ) : passed === null ? (
          "–"
        ) : (
          <LinkButton
            className="plain correct"
            title="Show the cases behind this"
            onClick={() => showCasesOf(session, row)}
          >
            {passed} / {total}
            <Meter share={passed / total} />
          </LinkButton>
        )}
      </td>
      <td className="number">
        {meanFuel === null ? (
          "–"
        ) : (
          <LinkButton
            className="plain"
            title="Show the fuel of each case"
            onClick={showTests}
          >
            {formatFuel(meanFuel)}
          </LinkButton>
        )}
      </td>
      <td className="number muted optional">
        {meanMs === null ? "–" : formatDuration(meanMs)}
      </td>
      <td className="number">
        {fitness === null ? (
          "–"
        ) : (
          <LinkButton
            className="plain"
            title="Show its tests"
            onClick={showTests}
          >
            {formatScore(fitness)}
          </LinkButton>
        )}
      </td>
      <td className="number">
        {safety === null ? (
          "–"
        ) : (
          <LinkButton
            className="plain"
            title={`Grade ${row.grade}. Show the findings`}
            onClick={() => showGene(session, gene, "problems")}
          >
            {formatScore(safety)}
          </LinkButton>
        )}
      </td>
    </tr>
  );
}

interface Props {
  rows: Ranking[];
  change: RoundChange | undefined;
  isCurrent: boolean;
}

export function RankingTable({ rows, change, isCurrent }: Props): ReactElement {
  return (
    <div className="ranking" data-outdated={!isCurrent}>
      <table aria-label="Ranking" aria-busy={!isCurrent}>
        <thead>
          <tr>
            <th className="rank" scope="col" aria-label="Rank">
              #
            </th>
            <th scope="col">Gene</th>
            <th className="correct-column" scope="col">
              Correct
            </th>
            <th className="number" scope="col" title="The mean for one case">
              Fuel
            </th>
            <th
              className="number optional"
              scope="col"
              title="The mean for one case. It never ranks."
            >
              Time
            </th>
            <th
              className="number"
              scope="col"
              title="Fitness: right answers, less a little for fuel"
            >
              F(g)
            </th>
            <th
              className="number"
              scope="col"
              title="Safety: 1 with no findings"
            >
              V(g)
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row
              key={row.geneName}
              row={row}
              move={placesGained(change, row.geneName)}
              isCurrent={isCurrent}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}
