import type { DomainSummary, Round } from "@rotifer/engine";
import {
  describeSuiteChange,
  formatFuel,
  remarksOn,
} from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { formatFullMoment } from "../controls/moment.ts";
import { Select } from "../controls/select.tsx";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { RankChart } from "./rank-chart.tsx";
import { Remarks } from "./remarks.tsx";

function RoundTable({ round }: { round: Round }): ReactElement {
  const { places, change } = round;
  const left = change?.rivals.filter(({ after }) => !after) ?? [];
  const rows = [
    ...places.map((place) => ({ geneName: place.geneName, place })),
    ...left.map(({ geneName }) => ({ geneName, place: undefined })),
  ];
  return (
    <table className="round-table" aria-label="The places at that time">
      <thead>
        <tr>
          <th scope="col" aria-label="Rank">
            #
          </th>
          <th scope="col">Gene</th>
          <th scope="col">Correct</th>
          <th scope="col">Fuel</th>
          <th scope="col">What changed</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ geneName, place }) => {
          const rival = change?.rivals.find((one) => one.geneName === geneName);
          const { rank, passed = null, total, meanFuel = null } = place ?? {};
          return (
            <tr key={geneName}>
              <td>{rank ?? "–"}</td>
              <th scope="row" className="clip" title={geneName}>
                {geneName}
              </th>
              <td>{passed === null ? "–" : `${passed} / ${total}`}</td>
              <td>{meanFuel === null ? "–" : formatFuel(meanFuel)}</td>
              <td>{rival && <Remarks remarks={remarksOn(rival)} />}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** Every ranking that the domain has had, as a picture and in words. */
export function RankHistory({
  summary,
}: {
  summary: DomainSummary;
}): ReactElement | null {
  const { revision } = useStore(useSession().ranking.state);
  const { domain } = summary;
  const { lastOutput, failure } = useOperation(
    "arena.history",
    { domain },
    { revision },
  );
  const [wanted, setWanted] = useState<string>();
  if (!lastOutput) {
    return failure ? (
      <div className="padded">
        <FailureNotice failure={failure} />
      </div>
    ) : null;
  }
  const { rounds } = lastOutput;
  const found = rounds.findIndex(({ at }) => at === wanted);
  const chosen = found < 0 ? rounds.length - 1 : found;
  const round = rounds[chosen];
  if (!round)
    return (
      <div className="list-empty">
        The history starts when every rival is measured.
      </div>
    );
  // Choosing the latest follows whatever comes after it.
  const choose = (index: number): void =>
    setWanted(index === rounds.length - 1 ? undefined : rounds[index]?.at);
  return (
    <div className="rank-history">
      <RankChart rounds={rounds} chosen={chosen} onChoose={choose} />
      <p className="small muted">
        {rounds.length === 1
          ? "Each change to ranks, answers, fuel or cases adds a column."
          : "One column for each change. A hollow mark is a gene with no rank."}
      </p>
      <div className="row">
        <Select
          label="Time"
          value={chosen}
          choices={rounds
            .map(({ at }, index) => [index, formatFullMoment(at)] as const)
            .reverse()}
          onChange={choose}
        />
        <span className="muted wrap">
          {round.change
            ? describeSuiteChange(round.change)
            : "The first ranking"}
        </span>
      </div>
      <RoundTable round={round} />
    </div>
  );
}
