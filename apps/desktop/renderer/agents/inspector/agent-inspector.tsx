/** The inspector while nothing is selected: the agent as a whole. */
import { describeCaller, countOf } from "@rotifer/engine/presentation";
import { useEffect, type ReactElement } from "react";
import { OutcomeMark } from "../../cases/outcome-mark.tsx";
import { Button, LinkButton } from "../../controls/button.tsx";
import { FailureNotice } from "../../controls/failure-notice.tsx";
import { JsonView } from "../../controls/json-view.tsx";
import { Keys } from "../../controls/keys.tsx";
import { JsonField } from "../../editor/json-field.tsx";
import { perform } from "../../frame/command.ts";
import { RUN_KEYS } from "../../genes/commands.tsx";
import { formatMoment } from "../../controls/moment.ts";
import { SourceChip } from "../../permissions/source-chip.tsx";
import { showFile } from "../../project/navigation.ts";
import { useSession } from "../../project/session.ts";
import { useOperation } from "../../project/use-operation.ts";
import { patch, useStore } from "../../state/store.ts";
import { describeCost } from "../canvas/face.ts";
import { withChanges, type Changes } from "../graph/edits.ts";
import { askForModel } from "../model-dialog.tsx";
import { firstInput, runAgent, showPastRun } from "../running.ts";
import { useEditing } from "../use-editing.ts";
import { CountField } from "./count-field.tsx";
import { SchemaSetting } from "./node-settings.tsx";
import { Problems } from "./problems.tsx";
import { Section } from "./section.tsx";

const MOST_PROBLEMS = 50;
const MOST_RUNS = 10;

const BUDGETS = [
  { key: "timeoutMs", label: "Most time, in ms", most: 2 ** 31 - 1 },
  { key: "fuel", label: "Most fuel", most: Number.MAX_SAFE_INTEGER },
  { key: "steps", label: "Most steps", most: 100_000 },
] as const;

export function RunInput(): ReactElement {
  const session = useSession();
  const { document, bench, check } = useEditing();
  const { inputText, suggestedInput } = bench;
  const schema = check?.inputSchema;
  useEffect(() => {
    if (inputText !== undefined || !schema) return;
    // If this fails, the field is there all the same, and a run says why.
    void firstInput(session, document, schema)
      .catch(() => "{}")
      .then((text) => patch(document.bench, { suggestedInput: text }));
  }, [session, document, inputText, schema]);
  const text = inputText ?? suggestedInput;
  return (
    <Section title="Input">
      {text === undefined ? (
        <div className="json-field" />
      ) : (
        <JsonField
          label="Input"
          value={text}
          onChange={(typed) =>
            typed !== text && patch(document.bench, { inputText: typed })
          }
        />
      )}
    </Section>
  );
}

function Result(): ReactElement {
  const session = useSession();
  const { document, bench, check, stale } = useEditing();
  const { running, basis, startedAt } = bench;
  // A run that never began, for want of a grant that has been given since.
  const isMoot =
    !startedAt &&
    check?.ok &&
    bench.run?.ok === false &&
    bench.run.steps.length === 0 &&
    bench.run.error.reason === "not-granted";
  const run = isMoot ? undefined : bench.run;
  const failure = run?.ok === false ? run.error : bench.failure;
  const usedPins =
    run?.steps.some(({ pinned }) => pinned) ||
    basis?.graph.nodes.some(({ pinned }) => pinned);
  const asksModel = failure?.reason === "nobody-to-ask";
  const aside = startedAt
    ? `the run of ${formatMoment(startedAt)}`
    : run && stale.size > 0 && "from before the last edit";
  return (
    <Section
      title={basis?.until ? `Output of ${basis.until}` : "Output"}
      aside={aside && <span className="muted">{aside}</span>}
    >
      {failure && (
        <FailureNotice
          failure={failure}
          onOpen={(place) => showFile(session, place)}
        >
          {asksModel && (
            <Button onClick={() => perform(() => askForModel(session))}>
              Set the model…
            </Button>
          )}
        </FailureNotice>
      )}
      {run?.ok && <JsonView label="Output" value={run.output} />}
      {run && run.steps.length > 0 && (
        <p className="small muted">
          {describeCost(run)}
          {usedPins && " · with pinned data"} <SourceChip of={run} />
        </p>
      )}
      {running && <p className="placeholder">Running…</p>}
      {!run && !failure && !running && (
        <button
          className="placeholder"
          onClick={() => void runAgent(session, document)}
        >
          Run the agent on this input <Keys keys={RUN_KEYS} />
        </button>
      )}
    </Section>
  );
}

function AllProblems(): ReactElement | null {
  const { check, checking } = useEditing();
  const problems = (check?.problems ?? []).toSorted((one, other) =>
    one.severity.localeCompare(other.severity),
  );
  if (problems.length === 0 && !checking.failure) return null;
  return (
    <Section title="Problems">
      {checking.failure && (
        <FailureNotice failure={checking.failure}>
          <LinkButton onClick={checking.retry}>Check again</LinkButton>
        </FailureNotice>
      )}
      <Problems problems={problems.slice(0, MOST_PROBLEMS)} isOverview />
      {problems.length > MOST_PROBLEMS && (
        <p className="small muted">
          And {countOf(problems.length - MOST_PROBLEMS, "more problem")}.
        </p>
      )}
    </Section>
  );
}

function Settings(): ReactElement {
  const { document, graph, check } = useEditing();
  const describe = (changes: Changes, gesture?: string): void =>
    document.edit({ type: "describe", changes }, gesture);
  const setBudget = (key: string, value: number | undefined): void => {
    const budget = withChanges(graph.budget ?? {}, { [key]: value });
    describe(
      { budget: Object.keys(budget).length > 0 ? budget : undefined },
      key,
    );
  };
  return (
    <Section title="About">
      <label className="field">
        <span>Description</span>
        <textarea
          className="input"
          rows={2}
          placeholder="What it does. An assistant reads this."
          value={graph.description ?? ""}
          onChange={({ target }) =>
            describe({ description: target.value || undefined }, "description")
          }
        />
      </label>
      <details>
        <summary>Schemas</summary>
        <div className="section">
          <SchemaSetting
            label="Input schema"
            without="Derived from the steps."
            schema={graph.inputSchema}
            sample={check?.inputSchema}
            onChange={(inputSchema) => describe({ inputSchema })}
          />
          <JsonView label="Input schema" value={check?.inputSchema} />
          Output schema
          <JsonView label="Output schema" value={check?.outputSchema} />
        </div>
      </details>
      <details>
        <summary>Budget of a run</summary>
        <div className="section">
          {BUDGETS.map(({ key, ...field }) => (
            <CountField
              key={key}
              {...field}
              value={graph.budget?.[key]}
              onChange={(value) => setBudget(key, value)}
            />
          ))}
        </div>
      </details>
    </Section>
  );
}

function PastRuns(): ReactElement | null {
  const session = useSession();
  const { document, bench } = useEditing();
  const { runs: revision } = useStore(session.revisions);
  const { output } = useOperation(
    "agent.runs",
    { name: document.name, limit: MOST_RUNS },
    { revision },
  );
  if (!output?.runs.length) return null;
  return (
    <Section title="Latest runs">
      <div className="past-runs" role="group" aria-label="Latest runs">
        {output.runs.map(
          ({ runId, outcome, inputPreview, caller, client, startedAt }) => (
            <button
              key={runId}
              className="list-row small"
              aria-current={runId === bench.run?.runId}
              onClick={() =>
                perform(() => showPastRun(session, document, runId))
              }
            >
              <OutcomeMark outcome={outcome} isBrief />
              <span className="clip grow mono">{inputPreview}</span>
              {caller !== "window" && (
                <span className="chip clip caller">
                  {describeCaller({ caller, client })}
                </span>
              )}
              <span className="trailing muted">{formatMoment(startedAt)}</span>
            </button>
          ),
        )}
      </div>
    </Section>
  );
}

export function AgentInspector(): ReactElement {
  return (
    <div className="inspector">
      <RunInput />
      <Result />
      <AllProblems />
      <Settings />
      <PastRuns />
    </div>
  );
}
