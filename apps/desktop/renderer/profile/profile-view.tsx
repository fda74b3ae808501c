import type { SourceLocation } from "@rotifer/engine";
import { formatFuel, formatShare } from "@rotifer/engine/presentation";
import { useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { failureOf } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { describePlace, FailureNotice } from "../controls/failure-notice.tsx";
import { List } from "../controls/list.tsx";
import { Meter } from "../controls/meter.tsx";
import { showFile } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { runTask } from "../state/tasks.ts";
import { FlameGraph } from "./flame-graph.tsx";

/** Where the fuel of one run went. */
export function ProfileView({
  gene,
  runId,
}: {
  gene: string;
  runId: string;
}): ReactElement {
  const session = useSession();
  const [selected, select] = useState<string>();
  // Unlike other answers, a past run's profile does not follow the files.
  const { data, error, refetch } = useQuery({
    queryKey: ["run.profile", runId],
    staleTime: Infinity,
    queryFn: ({ signal }) =>
      runTask(
        `Profiling ${gene}`,
        (options) => session.call("run.profile", { runId }, options),
        signal,
      ),
  });
  if (error) {
    return (
      <div className="padded">
        <FailureNotice failure={failureOf(error)}>
          <Button onClick={() => void refetch()}>Try again</Button>
        </FailureNotice>
      </div>
    );
  }
  if (!data) return <div className="list-empty">Profiling the run…</div>;

  const open = (location?: SourceLocation): void =>
    location && showFile(session, location, gene);
  const rows = data.functions.map((cost, place) => ({
    ...cost,
    key: String(place),
  }));
  return (
    <div className="profile">
      <List
        label="Fuel by function"
        items={rows}
        keyOf={({ key }) => key}
        selected={selected}
        onSelect={({ key }) => select(key)}
        onActivate={({ location }) => open(location)}
        activatesOnClick
      >
        {({ name, location, selfFuel, totalFuel }) => (
          <>
            <span
              className="clip grow mono small"
              title={location ? `${name}, ${describePlace(location)}` : name}
            >
              {name}
              {location && <span className="muted">:{location.line}</span>}
            </span>
            <Meter share={selfFuel / data.fuel} />
            <span
              className="amount"
              title={`${formatFuel(selfFuel)} fuel, and ${formatFuel(totalFuel)} with the gene's functions that it calls`}
            >
              {formatShare(selfFuel / data.fuel)}
            </span>
          </>
        )}
      </List>
      <FlameGraph bars={data.flame} fuel={data.fuel} onOpen={open} />
    </div>
  );
}
