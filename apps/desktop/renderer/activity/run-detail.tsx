import { describeCaller } from "@rotifer/engine/presentation";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { BookmarkPlus, Flame, RotateCcw, Swords } from "lucide-react";
import { useEffect, type ReactElement, type ReactNode } from "react";
import { OutcomeMark } from "../cases/outcome-mark.tsx";
import { failureOf } from "../connection/call.ts";
import { Button, LinkButton } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { JsonView } from "../controls/json-view.tsx";
import { LogView } from "../controls/log-view.tsx";
import { formatFullMoment } from "../controls/moment.ts";
import { perform } from "../frame/command.ts";
import { Cost } from "../genes/cost.tsx";
import { useSession } from "../project/session.ts";
import { patch, useStore } from "../state/store.ts";
import {
  askToSave,
  canReplay,
  deskOf,
  hasDomain,
  nameOf,
  openInEditor,
  openOnCanvas,
  replay,
  showRun,
  tryRivals,
  type PastRun,
} from "./actions.tsx";
import { HostCalls } from "./host-calls.tsx";
import { NextStep } from "./next-step.tsx";
import { Steps } from "./steps.tsx";
import { TrialView } from "./trial-view.tsx";
import { VersionSummary } from "./version-dialog.tsx";

function Section(props: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="section">
      <h3 className="heading">{props.title}</h3>
      {props.children}
    </div>
  );
}

function Head({ run }: { run: PastRun }): ReactElement {
  const session = useSession();
  const agents = useStore(session.agents.entries);
  useStore(session.genes);
  const { kind, name, stepOf, replayOf } = run;
  const open = (runId: string) => (): void =>
    perform(() => showRun(session, runId));
  const isGene = hasDomain(session, run);
  return (
    <div className="run-head section">
      <div className="row">
        <h2 className="title clip" title={name}>
          {nameOf(run)}
        </h2>
        <OutcomeMark outcome={run.outcome} />
        {isGene && (
          <LinkButton
            className="trailing small"
            onClick={() => perform(() => openInEditor(session, run))}
          >
            Open in the editor
          </LinkButton>
        )}
        {kind === "agent" && agents?.some((one) => one.name === name) && (
          <LinkButton
            className="trailing small"
            onClick={() => perform(() => openOnCanvas(session, run))}
          >
            Open on the canvas
          </LinkButton>
        )}
      </div>
      <p className="muted wrap">
        {describeCaller(run)} · {formatFullMoment(run.startedAt)}
        {(stepOf ?? replayOf) && " · "}
        {stepOf && (
          <LinkButton onClick={open(stepOf.runId)}>
            a step of {stepOf.agentName || "an unsaved agent"}
          </LinkButton>
        )}
        {replayOf && (
          <LinkButton onClick={open(replayOf)}>
            a replay of an earlier run
          </LinkButton>
        )}
      </p>
      <div className="row wrapping">
        {isGene && (
          <>
            <Button
              primary
              icon={BookmarkPlus}
              onClick={() => askToSave(session, run)}
            >
              Save as a case
            </Button>
            <Button
              icon={Swords}
              title="Gives this input to every gene of the domain. Nothing is sent."
              onClick={() => void tryRivals(session, run)}
            >
              Try on rivals
            </Button>
          </>
        )}
        {canReplay(run) && (
          <Button
            icon={RotateCcw}
            title="Repeats it with the version that ran. Nothing is sent."
            onClick={() => void replay(session, run)}
          >
            {kind === "gene" ? "Replay" : "Replay its genes"}
          </Button>
        )}
        {isGene && run.sandboxed && (
          <Button
            icon={Flame}
            title="Shows which functions used its fuel."
            onClick={() => perform(() => openInEditor(session, run, "profile"))}
          >
            Profile
          </Button>
        )}
      </div>
    </div>
  );
}

function Contents({ run }: { run: PastRun }): ReactElement {
  const { saved, trial } = useStore(deskOf(useSession()));
  const savedCase = saved.get(run.runId);
  return (
    <div className="inspector">
      {savedCase && <NextStep saved={savedCase} />}
      {trial?.runId === run.runId && (
        <TrialView run={run} trial={trial.result} />
      )}
      <Section title="Input">
        <JsonView label="Input" value={run.input} />
      </Section>
      <Section title="Output">
        {run.error && <FailureNotice failure={run.error} />}
        {run.output !== undefined && (
          <JsonView label="Output" value={run.output} />
        )}
      </Section>
      {run.steps.length > 0 && (
        <Section title="Steps">
          <Steps steps={run.steps} />
        </Section>
      )}
      {run.calls.length > 0 && (
        <Section title="Host calls">
          <HostCalls calls={run.calls} />
        </Section>
      )}
      {run.logs.length > 0 && (
        <Section title="Log">
          <div className="log-box">
            <LogView logs={run.logs} />
          </div>
        </Section>
      )}
      <Section title="Version">
        <VersionSummary run={run} />
      </Section>
      <Cost title="Cost" run={run.sandboxed ? run : { ...run, fuel: null }} />
      <p className="small muted mono wrap">Run {run.runId}</p>
    </div>
  );
}

/** Without a position, the last run stays until the list has chosen the next. */
export function RunDetail({
  position,
}: {
  position: number | undefined;
}): ReactElement | null {
  const session = useSession();
  const { files } = useStore(session.revisions);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["activity.get", position, files],
    async queryFn({ signal }) {
      const asked = { positions: [position ?? 0] };
      const [row] = (await session.call("activity.rows", asked, { signal }))
        .runs;
      return row
        ? session.call("activity.get", { runId: row.runId }, { signal })
        : null;
    },
    enabled: position !== undefined,
    placeholderData: keepPreviousData,
  });
  useEffect(() => {
    patch(deskOf(session), { shown: data ?? undefined });
    return () => patch(deskOf(session), { shown: undefined });
  }, [session, data]);

  if (error) {
    return (
      <div className="padded">
        <FailureNotice failure={failureOf(error)} />
      </div>
    );
  }
  if (data === null)
    return <p className="list-empty">This run is no longer kept.</p>;
  if (!data) return null;
  return (
    <div className="column" data-outdated={isPlaceholderData}>
      <Head run={data} />
      <Contents key={data.runId} run={data} />
    </div>
  );
}
