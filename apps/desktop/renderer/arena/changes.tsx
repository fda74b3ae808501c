import type { DomainSummary, Grid } from "@rotifer/engine";
import {
  describeSuiteChange,
  remarksOn,
  type Remark,
} from "@rotifer/engine/presentation";
import { GitCompareArrows } from "lucide-react";
import { useMemo, type ReactElement } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { formatFullMoment } from "../controls/moment.ts";
import { showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { patch } from "../state/store.ts";
import { ChosenCases } from "./chosen-cases.tsx";
import { Remarks } from "./remarks.tsx";
import { useGrid } from "./use-grid.ts";

function changedCases({ added, columns }: Grid): number[] {
  const flipped = columns.flatMap((column) => [
    ...column.newlyPassed,
    ...column.newlyFailed,
  ]);
  return [...new Set([...added, ...flipped])].sort((one, other) => one - other);
}

/** How the latest ranking differs from the one before it. */
export function Changes({ summary }: { summary: DomainSummary }): ReactElement {
  const session = useSession();
  const { domain, lastChange } = summary;
  const live = useGrid(domain);
  const { grid } = live;
  const indexes = useMemo(() => (grid ? changedCases(grid) : []), [grid]);
  if (!lastChange) {
    return (
      <EmptyState
        icon={GitCompareArrows}
        title="Nothing has changed yet"
        text="Save a gene or add a case. What that does to ranks, answers and fuel appears here."
      />
    );
  }
  const open = (gene: string, { about, isGood }: Remark): void => {
    if (about === "rank") return patch(session.view, { arenaTab: "history" });
    const column = grid?.columns.find(({ geneName }) => geneName === gene);
    const flips = isGood ? column?.newlyPassed : column?.newlyFailed;
    const index = (isGood === undefined ? grid?.added : flips)?.[0];
    if (about === "fuel" || index === undefined)
      return showGene(session, gene, "tests");
    patch(session.view, { domain, cell: { gene, basis: "shared", index } });
  };
  return (
    <>
      <div
        className="change-list"
        role="group"
        aria-label="What changed"
        tabIndex={0}
      >
        <p className="muted wrap">
          {[formatFullMoment(lastChange.at), describeSuiteChange(lastChange)]
            .filter(Boolean)
            .join(" · ")}
        </p>
        <dl>
          {lastChange.rivals.map((rival) => (
            <div key={rival.geneName}>
              <dt className="clip" title={rival.geneName}>
                {rival.geneName}
              </dt>
              <dd>
                <Remarks
                  remarks={remarksOn(rival)}
                  onOpen={
                    rival.after
                      ? (remark) => open(rival.geneName, remark)
                      : undefined
                  }
                />
              </dd>
            </div>
          ))}
        </dl>
      </div>
      <ChosenCases
        {...live}
        domain={domain}
        indexes={indexes}
        empty="No case was added, and none is answered differently."
      />
    </>
  );
}
