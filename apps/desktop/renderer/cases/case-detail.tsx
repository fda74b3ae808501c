import type { CaseDetail as Detail } from "@rotifer/engine";
import {
  describeProvenance,
  describeTolerance,
  EXPECTATION_KEYS,
  expectationKind,
  formatBytes,
  formatDuration,
  formatFuel,
  type Expectation,
} from "@rotifer/engine/presentation";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { Button, IconButton, LinkButton } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { JsonView } from "../controls/json-view.tsx";
import { LogView } from "../controls/log-view.tsx";
import { replayCase } from "../genes/running.ts";
import { GeneFailure } from "../permissions/gene-failure.tsx";
import { showFile, showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import type { CaseRef } from "../project/view.ts";
import { DifferenceView } from "./difference-view.tsx";
import { OutcomeMark } from "./outcome-mark.tsx";

const HEADINGS = {
  exact: "Expected",
  subset: "Expected at least",
  schema: "Expected to fit",
};

/** Whether an answer that passes may still differ from what the case says. */
function isLoose(expectation: Expectation): boolean {
  return (
    expectationKind(expectation) !== "exact" ||
    describeTolerance(expectation) !== ""
  );
}

function Expected({
  expectation,
}: {
  expectation: Expectation;
}): ReactElement | null {
  const kind = expectationKind(expectation);
  if (!kind || kind === "refusal") return null;
  return (
    <div className="section">
      <h3 className="heading">
        {HEADINGS[kind]} {describeTolerance(expectation)}
      </h3>
      <JsonView
        label="Expected output"
        value={expectation[EXPECTATION_KEYS[kind]]}
      />
    </div>
  );
}

function Findings({
  gene,
  detail,
}: {
  gene: string;
  detail: Detail;
}): ReactElement {
  const session = useSession();
  const { outcome, message, error, difference, output, logs, caseLocation } =
    detail;
  const { input } = detail.case;
  return (
    <>
      <div className="section">
        <h3 className="heading">Input</h3>
        <JsonView label="Input" value={input} />
      </div>
      {difference && (
        <div className="section">
          <h3 className="heading">
            Difference{" "}
            {difference.path && (
              <>
                at <code>{difference.path}</code>
              </>
            )}
          </h3>
          <DifferenceView difference={difference} />
        </div>
      )}
      {error && outcome !== "passed" ? (
        <GeneFailure gene={gene} failure={error} isCase />
      ) : (
        !difference && message && <p className="wrap">{message}</p>
      )}
      <div className="row wrapping">
        <Button onClick={() => void replayCase(session, gene, detail)}>
          Replay in editor
        </Button>
        {caseLocation && (
          <Button onClick={() => showFile(session, caseLocation, gene)}>
            Edit case
          </Button>
        )}
      </div>
      {output !== undefined && (
        <div className="section">
          <h3 className="heading">Output</h3>
          <JsonView label="Output" value={output} />
        </div>
      )}
      {(outcome === "passed" ? isLoose(detail.case) : !difference) && (
        <Expected expectation={detail.case} />
      )}
      {logs.length > 0 && (
        <div className="section">
          <h3 className="heading">Log</h3>
          <div className="log-box">
            <LogView logs={logs} />
          </div>
        </div>
      )}
      <p className="muted">
        {formatFuel(detail.fuel)} fuel · {formatBytes(detail.memoryBytes)} ·{" "}
        {formatDuration(detail.durationMs)}
        <br />
        {describeProvenance(detail)}
      </p>
    </>
  );
}

/** How one gene did on one case. */
export function CaseDetail({
  target,
  onClose,
}: {
  target: CaseRef;
  onClose(): void;
}): ReactElement {
  const session = useSession();
  const { gene } = target;
  const { output, failure, isOutdated, retry } = useOperation(
    "case.explain",
    target,
    { task: `Running a case of ${gene}` },
  );
  return (
    <>
      <div className="inspector-head">
        <div className="grow">
          <h2 className="title clip" title={output?.case.name}>
            {output?.case.name ?? `Case ${target.index + 1}`}
          </h2>
          <div className="row">
            <LinkButton
              className="clip"
              onClick={() => showGene(session, gene)}
            >
              {gene}
            </LinkButton>
            {output && !isOutdated && <OutcomeMark outcome={output.outcome} />}
          </div>
        </div>
        <IconButton icon={X} label="Close the case" onClick={onClose} />
      </div>
      <div className="inspector" data-outdated={isOutdated} inert={isOutdated}>
        {failure ? (
          <FailureNotice
            failure={failure}
            onOpen={(place) => showFile(session, place, gene)}
          >
            <Button onClick={retry}>Try again</Button>
          </FailureNotice>
        ) : (
          output && <Findings gene={gene} detail={output} />
        )}
      </div>
    </>
  );
}
