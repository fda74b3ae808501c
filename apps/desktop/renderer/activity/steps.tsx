import type { Step } from "@rotifer/engine";
import { BookmarkPlus } from "lucide-react";
import { useMemo, useState, type ReactElement } from "react";
import { describeStep } from "../agents/canvas/face.ts";
import { StandingMark } from "../agents/canvas/standing-mark.tsx";
import { Button } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { JsonView } from "../controls/json-view.tsx";
import { List } from "../controls/list.tsx";
import { perform } from "../frame/command.ts";
import { domainOf } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { askToSave, showRun } from "./actions.tsx";
import { ShortList } from "./short-list.tsx";

function titleOf({ within, node, item }: Step): string {
  return `${[...within, node].join(" › ")}${item === undefined ? "" : ` #${item + 1}`}`;
}

function StepData({ step }: { step: Step }): ReactElement {
  const session = useSession();
  const { runId, gene, input, output, error } = step;
  const domain = domainOf(session, gene);
  const save = async (id: string): Promise<void> =>
    askToSave(session, await session.call("activity.get", { runId: id }));
  return (
    <>
      {runId && (
        <div className="row wrapping">
          {domain && (
            <Button
              primary
              icon={BookmarkPlus}
              title={`A case of ${domain}`}
              onClick={() => perform(() => save(runId))}
            >
              Save the step as a case
            </Button>
          )}
          <Button onClick={() => perform(() => showRun(session, runId))}>
            Open the step
          </Button>
        </div>
      )}
      {error && <FailureNotice failure={error} />}
      <div className="side-by-side">
        {Object.entries({ "Step input": input, "Step output": output }).map(
          ([label, value]) =>
            value !== undefined && (
              <div key={label} className="section">
                <span className="small muted">{label}</span>
                <JsonView label={label} value={value} />
              </div>
            ),
        )}
      </div>
    </>
  );
}

export function Steps({ steps }: { steps: Step[] }): ReactElement {
  const session = useSession();
  const rows = useMemo(
    () => steps.map((step, place) => ({ key: String(place), step })),
    [steps],
  );
  // The likeliest cause of a wrong answer.
  const [chosen, choose] = useState(
    () =>
      rows.find(({ step }) => step.status === "failed") ??
      rows.findLast(({ step }) => step.runId),
  );
  return (
    <>
      <ShortList rows={rows.length}>
        <List
          label="Steps"
          items={rows}
          keyOf={({ key }) => key}
          selected={chosen?.key}
          onSelect={(row) => choose(row)}
          onActivate={({ step: { runId } }) =>
            runId && perform(() => showRun(session, runId))
          }
        >
          {({ step }) => (
            <>
              <StandingMark standing={step.status} />
              <span className="clip">{titleOf(step)}</span>
              <span className="clip grow muted">{step.gene}</span>
              <span className="amount">{describeStep(step)}</span>
            </>
          )}
        </List>
      </ShortList>
      {chosen && <StepData step={chosen.step} />}
    </>
  );
}
