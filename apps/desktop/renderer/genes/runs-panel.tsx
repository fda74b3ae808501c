import {
  describeCaller,
  formatDuration,
  formatFuel,
} from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { showRun } from "../activity/actions.tsx";
import { OutcomeMark } from "../cases/outcome-mark.tsx";
import { Button } from "../controls/button.tsx";
import { List } from "../controls/list.tsx";
import { formatMoment } from "../controls/moment.ts";
import { perform } from "../frame/command.ts";
import { SourceChip } from "../permissions/source-chip.tsx";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { runGene, showPastRun } from "./running.ts";

const MOST_LISTED = 500;

export function RunsPanel({ gene }: { gene: string }): ReactElement {
  const session = useSession();
  const shown = useStore(session.benches).get(gene)?.run;
  const { runs: revision } = useStore(session.revisions);
  const { output, failure } = useOperation(
    "run.list",
    { gene, limit: MOST_LISTED },
    { revision },
  );
  const none = (
    <>
      This gene has not been run yet.{" "}
      <Button onClick={() => void runGene(session, gene)}>Run it</Button>
    </>
  );
  return (
    <List
      label="Runs"
      items={output?.runs ?? []}
      keyOf={({ runId }) => runId}
      selected={shown?.runId}
      onSelect={({ runId }) => perform(() => showPastRun(session, gene, runId))}
      onActivate={({ runId }) => perform(() => showRun(session, runId))}
      empty={failure?.message ?? (output && none)}
    >
      {({
        outcome,
        startedAt,
        inputPreview,
        caller,
        fuel,
        durationMs,
        ...run
      }) => (
        <>
          <OutcomeMark outcome={outcome} isBrief={outcome === "ok"} />
          <span className="clip grow mono small">{inputPreview}</span>
          <SourceChip of={run} />
          {caller !== "window" && (
            <span className="chip clip caller">
              {describeCaller({ caller, ...run })}
            </span>
          )}
          <span
            className={run.sandboxed ? "amount" : "amount warn"}
            title={formatDuration(durationMs)}
          >
            {fuel === null ? "no sandbox" : `${formatFuel(fuel)} fuel`}
          </span>
          <span className="amount">{formatMoment(startedAt)}</span>
        </>
      )}
    </List>
  );
}
