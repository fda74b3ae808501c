/** What came of a replay, or of trying a run's input on rivals. */
import type { OutputOf } from "@rotifer/engine";
import { countOf, formatFuel } from "@rotifer/engine/presentation";
import { Check, LoaderCircle, X } from "lucide-react";
import { useEffect, useRef, type ReactElement } from "react";
import { DifferenceView } from "../cases/difference-view.tsx";
import { OutcomeMark } from "../cases/outcome-mark.tsx";
import { IconButton, LinkButton } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { JsonView } from "../controls/json-view.tsx";
import { isRefusal } from "../genes/save-case-dialog.tsx";
import { showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { patch, useStore } from "../state/store.ts";
import {
  askToSave,
  deskOf,
  type PastRun,
  type Replayed,
  type Trial,
} from "./actions.tsx";

const MOST_MISMATCHES = 10;

type Rivals = OutputOf<"activity.tryRivals">;

function Replays({ replays }: { replays: Replayed[] }): ReactElement {
  const mismatches = replays.filter(({ replay }) => !replay.matched);
  const steps = replays[0]?.node && countOf(replays.length, "step");
  const fuel = replays.every(({ replay }) => replay.sameFuel)
    ? ", with the same fuel"
    : ", though the fuel differed";
  return (
    <>
      <p className="row" role="status">
        {mismatches.length > 0 ? (
          <X className="bad" />
        ) : (
          <Check className="good" />
        )}
        <span>
          {mismatches.length > 0
            ? `The replay did not match${steps ? ` in ${mismatches.length} of ${steps}` : ""}.`
            : `The replay${steps ? ` of ${steps}` : ""} matched${fuel}.`}{" "}
          <span className="muted">Nothing was sent.</span>
        </span>
      </p>
      {mismatches.slice(0, MOST_MISMATCHES).map((one) => (
        <div key={one.runId} className="section">
          {one.node && <strong className="wrap">{one.node}</strong>}
          {!one.ok && <FailureNotice failure={one.error} />}
          {one.replay.difference && (
            <DifferenceView
              difference={one.replay.difference}
              labels={["The run", "The replay"]}
            />
          )}
        </div>
      ))}
    </>
  );
}

interface RivalProps {
  answer: Rivals["answers"][number];
  champion: string | null | undefined;
}

function Rival({ answer, champion }: RivalProps): ReactElement {
  const session = useSession();
  const { geneName, fuel } = answer;
  return (
    <div className="row">
      <LinkButton
        className="plain clip"
        title={geneName}
        onClick={() => showGene(session, geneName)}
      >
        <strong>{geneName}</strong>
      </LinkButton>
      {geneName === champion && <span className="chip">champion</span>}
      <span className="trailing small muted">
        {fuel ? `${formatFuel(fuel)} fuel` : ""}
      </span>
    </div>
  );
}

function Answer({
  run,
  answer,
  champion,
}: RivalProps & { run: PastRun }): ReactElement {
  const session = useSession();
  const { geneName, output, error, difference } = answer;
  const isComparable = difference && !error && !run.error;
  return (
    <div className="run-card section" role="group" aria-label={geneName}>
      <Rival answer={answer} champion={champion} />
      {error && <FailureNotice failure={error} />}
      {output !== undefined && (
        <JsonView label={`Output of ${geneName}`} value={output} />
      )}
      {isComparable && (
        <DifferenceView
          difference={difference}
          labels={[
            `The run${difference.path && `, at ${difference.path}`}`,
            "This gene",
          ]}
        />
      )}
      {(!error || isRefusal(error)) && (
        <LinkButton
          className="small"
          onClick={() => askToSave(session, run, answer)}
        >
          This is the right answer…
        </LinkButton>
      )}
    </div>
  );
}

function Answers({
  run,
  rivals,
}: {
  run: PastRun;
  rivals: Rivals;
}): ReactElement {
  const { standings } = useStore(useSession().ranking.state);
  const { domain, answers } = rivals;
  const champion = standings?.domains.find(
    (one) => one.domain === domain,
  )?.champion;
  const alike = answers.filter(({ matched }) => matched);
  const differing = answers.filter(({ matched }) => !matched);
  return (
    <>
      <p className="wrap" role="status">
        {differing.length || "None"} of the {countOf(answers.length, "gene")} of{" "}
        {domain} {differing.length > 1 ? "answer" : "answers"} differently now.{" "}
        <span className="muted">Nothing was sent.</span>
      </p>
      <div className="side-by-side">
        <div className="run-card section" role="group" aria-label="This run">
          <strong>This run</strong>
          {run.output === undefined ? (
            <OutcomeMark outcome={run.outcome} />
          ) : (
            <JsonView label="Output of this run" value={run.output} />
          )}
          {alike.length > 0 && <p className="small muted">The same from</p>}
          {alike.map((answer) => (
            <Rival key={answer.geneName} answer={answer} champion={champion} />
          ))}
        </div>
        {differing.map((answer) => (
          <Answer
            key={answer.geneName}
            run={run}
            answer={answer}
            champion={champion}
          />
        ))}
      </div>
    </>
  );
}

export function TrialView({
  run,
  trial,
}: {
  run: PastRun;
  /** Undefined while it is under way. */
  trial: Trial | undefined;
}): ReactElement {
  const session = useSession();
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!trial) head.current?.scrollIntoView({ block: "nearest" });
  }, [trial]);
  if (!trial) {
    return (
      <div ref={head} className="task muted">
        <LoaderCircle className="spinner" /> Running…
      </div>
    );
  }
  if ("failure" in trial) return <FailureNotice failure={trial.failure} />;
  const title = "rivals" in trial ? "Rivals" : "Replay";
  return (
    <div className="section" role="group" aria-label={title}>
      <div className="row section-head">
        <h3 className="heading grow">{title}</h3>
        <IconButton
          icon={X}
          label={`Close the ${title.toLowerCase()}`}
          onClick={() => patch(deskOf(session), { trial: undefined })}
        />
      </div>
      {"rivals" in trial ? (
        <Answers run={run} rivals={trial.rivals} />
      ) : (
        <Replays replays={trial.replays} />
      )}
    </div>
  );
}
