import type { DomainSummary } from "@rotifer/engine";
import { describeStanding } from "@rotifer/engine/presentation";
import { GitFork } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { NewRivalDialog } from "../genes/gene-dialogs.tsx";
import { isCurrent, rowsIn } from "../project/live-ranking.ts";
import { showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";

function whyNoChampion({
  current,
  sharedCases,
  rivals,
  error,
}: DomainSummary): string {
  if (!current) return "None until every rival is measured.";
  if (error) return "None, since the shared suite does not load.";
  if (sharedCases === null && rivals > 1)
    return "None. Only a shared suite makes a champion among rivals.";
  return "None, since no gene is admitted.";
}

/** What stands beside the ranking until a cell is chosen. */
export function Verdict({ summary }: { summary: DomainSummary }): ReactElement {
  const session = useSession();
  const ranking = useStore(session.ranking.state);
  const rows = rowsIn(ranking, summary.domain);
  const current = isCurrent(ranking, summary.domain);
  const champion = current ? rows.find((row) => row.champion) : undefined;
  return (
    <div className="inspector" role="group" aria-label="Champion" tabIndex={0}>
      <div className="section">
        <h2 className="heading">Champion</h2>
        {champion ? (
          <>
            <button
              className="standing"
              onClick={() => showGene(session, champion.geneName)}
            >
              <strong>{champion.geneName}</strong>
              <br />
              <span className="muted">{describeStanding(champion, rows)}</span>
            </button>
            <div className="row">
              <Button
                icon={GitFork}
                onClick={() =>
                  showDialog(<NewRivalDialog gene={champion.geneName} />)
                }
              >
                New rival
              </Button>
            </div>
          </>
        ) : (
          <p className="muted">{whyNoChampion({ ...summary, current })}</p>
        )}
      </div>
      <div className="section">
        <h2 className="heading">How it is ranked</h2>
        <p className="muted">
          More right answers come first, and then less fuel. Fuel counts the
          work that a gene does, so it is the same on every machine.
        </p>
        <p className="muted">
          F(g) puts the two into one score. V(g) falls with each finding of the
          safety scan.
        </p>
        {summary.sharedCases !== null && (
          <p className="muted">
            Choose a cell of the grid to see that answer, and how it differs
            from the expected one.
          </p>
        )}
      </div>
    </div>
  );
}
