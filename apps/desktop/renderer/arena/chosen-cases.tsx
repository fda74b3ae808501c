import type { ReactElement } from "react";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { useSession } from "../project/session.ts";
import { patch, useStore } from "../state/store.ts";
import { CaseGrid } from "./case-grid.tsx";
import type { LiveGrid } from "./use-grid.ts";

interface Props extends LiveGrid {
  domain: string;
  indexes: number[];
  /** What to say when there are no cases to show. */
  empty: string;
}

/** Some cases of a grid. Choosing a cell opens it beside the ranking. */
export function ChosenCases(props: Props): ReactElement | null {
  const { grid, failure, isBehind, domain, indexes, empty } = props;
  const session = useSession();
  const { cell } = useStore(session.view);
  if (!grid) {
    return failure ? (
      <div className="padded">
        <FailureNotice failure={failure} />
      </div>
    ) : null;
  }
  if (indexes.length === 0) return <div className="list-empty">{empty}</div>;
  return (
    <div className="column" data-outdated={isBehind}>
      <CaseGrid
        grid={grid}
        indexes={indexes}
        cell={cell}
        onSelect={(chosen) => patch(session.view, { cell: chosen, domain })}
      />
    </div>
  );
}
