import type { ActivityFilter } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { Activity, SlidersHorizontal, Trash2 } from "lucide-react";
import { useEffect, type ReactElement } from "react";
import { Button, IconButton } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Divider, Pane, Panes } from "../controls/panes.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch, useStore } from "../state/store.ts";
import { showActivity } from "./actions.tsx";
import { FilterBar } from "./filter-bar.tsx";
import { askForBounds, ClearDialog } from "./history-dialogs.tsx";
import { RunDetail } from "./run-detail.tsx";
import { RunList } from "./run-list.tsx";
import { useMatches } from "./use-matches.ts";

const EVERYTHING: ActivityFilter = {};

function NoRuns(): ReactElement {
  const { view } = useSession();
  const connect = (): void =>
    patch(view, { screen: "connect", connectTab: "clients" });
  return (
    <>
      <h1 className="unseen">Activity</h1>
      <EmptyState
        icon={Activity}
        title="No runs yet"
        text="Every run from this window, the terminal and your IDEs appears here as it ends. Save a wrong answer as a case, and the Arena will look for a gene that gets it right."
      >
        <div className="row">
          <Button primary onClick={connect}>
            Connect an IDE
          </Button>
          <Button onClick={() => patch(view, { screen: "genes" })}>
            Run a gene
          </Button>
        </div>
      </EmptyState>
    </>
  );
}

export function ActivityScreen(): ReactElement {
  const session = useSession();
  const { runFilter: filter = EVERYTHING, run } = useStore(session.view);
  const matches = useMatches(filter);
  const { positions, failure } = matches;
  const isCurrent = matches.filter === filter;
  const selected = run !== undefined && run >= matches.oldest ? run : undefined;
  // The choice is kept, so that a new run does not take the place of the one being read.
  const first = isCurrent && selected === undefined ? positions[0] : undefined;
  useEffect(() => {
    if (first !== undefined) patch(session.view, { run: first });
  }, [session, first]);

  if (matches.isHistoryEmpty && !failure) return <NoRuns />;
  const isFiltered = Object.values(filter).some(
    (value) => value !== undefined && value !== "",
  );
  return (
    <Panes id="activity">
      <Pane id="runs" label="History" minSize={420}>
        <div className="screen-head">
          <h1 className="title">Activity</h1>
          <span className="muted clip grow" role="status">
            {matches.filter &&
              countOf(positions.length, isFiltered ? "matching run" : "run")}
          </span>
          {isFiltered && (
            <Button onClick={() => showActivity(session, EVERYTHING)}>
              Show all
            </Button>
          )}
          <IconButton
            icon={SlidersHorizontal}
            label="Set how much is kept"
            onClick={() => perform(() => askForBounds(session))}
          />
          <IconButton
            icon={Trash2}
            label="Clear the history"
            onClick={() => showDialog(<ClearDialog />)}
          />
        </div>
        <FilterBar filter={filter} />
        {failure && (
          <div className="padded">
            <FailureNotice failure={failure} />
          </div>
        )}
        <div className="column" data-outdated={!isCurrent && !failure}>
          {positions.length > 0 ? (
            <RunList
              positions={positions}
              selected={selected}
              onSelect={(position) => patch(session.view, { run: position })}
            />
          ) : (
            isCurrent && <p className="list-empty">No run fits.</p>
          )}
        </div>
      </Pane>
      <Divider label="Resize the run" />
      <Pane
        id="run"
        label="Run"
        isSide
        defaultSize="44%"
        minSize={360}
        maxSize="70%"
      >
        {(selected !== undefined || positions.length > 0) && (
          <RunDetail position={selected} />
        )}
      </Pane>
    </Panes>
  );
}
