import {
  describeProvenance,
  describeStanding,
  formatBytes,
  formatDuration,
  formatFuel,
} from "@rotifer/engine/presentation";
import { LoaderCircle } from "lucide-react";
import type { ReactElement } from "react";
import { Button, LinkButton } from "../controls/button.tsx";
import { JsonView } from "../controls/json-view.tsx";
import { Keys } from "../controls/keys.tsx";
import { Meter } from "../controls/meter.tsx";
import { JsonField } from "../editor/json-field.tsx";
import { formatJson } from "../editor/json-text.ts";
import { GeneFailure } from "../permissions/gene-failure.tsx";
import { useGrant } from "../permissions/use-grants.ts";
import { isCurrent, rowOf, rowsIn } from "../project/live-ranking.ts";
import { geneDir, showDomain } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { askToSaveCase, RUN_KEYS } from "./commands.tsx";
import {
  hasChangedSince,
  runGene,
  setInput,
  type Bench,
  type ShownRun,
} from "./running.ts";
import { formatMoment } from "../controls/moment.ts";

const MIB = 1024 * 1024;

export function Cost({
  run,
  title,
}: {
  run: ShownRun;
  title?: string;
}): ReactElement {
  const { fuel, memoryBytes, durationMs, compileMs, limits, startedAt } = run;
  return (
    <div className="section">
      <h2 className="heading">
        {title ??
          (startedAt === undefined
            ? "This run"
            : `The run of ${formatMoment(startedAt)}`)}
      </h2>
      <dl className="costs">
        {fuel === null || memoryBytes === null ? (
          <>
            <dt>Sandbox</dt>
            <dd className="warn">None: it ran as plain Node</dd>
          </>
        ) : (
          <>
            <dt>Fuel</dt>
            <dd title={fuel.toLocaleString("en-US")}>
              {formatFuel(fuel)}{" "}
              {limits && (
                <span className="muted">of {formatFuel(limits.fuel)}</span>
              )}
              {limits && <Meter share={fuel / limits.fuel} />}
            </dd>
            <dt>Memory</dt>
            <dd>
              {formatBytes(memoryBytes)}{" "}
              {limits && (
                <span className="muted">of {limits.memoryMiB} MiB</span>
              )}
              {limits && (
                <Meter share={memoryBytes / (limits.memoryMiB * MIB)} />
              )}
            </dd>
          </>
        )}
        <dt>Time</dt>
        <dd>
          {formatDuration(durationMs)}
          {typeof compileMs === "number" && (
            <span className="muted">
              {" "}
              · compiled in {formatDuration(compileMs)}
            </span>
          )}
        </dd>
        <dt>Data</dt>
        <dd>{describeProvenance(run)}</dd>
      </dl>
    </div>
  );
}

function Result({ gene, bench }: { gene: string; bench: Bench }): ReactElement {
  const session = useSession();
  const { run, failure, running } = bench;
  const hasChanged = hasChangedSince(
    bench,
    useStore(session.documents.files),
    geneDir(session, gene),
  );
  return (
    <div className="section">
      <div className="row section-head">
        <h2 className="heading">Output</h2>
        <span className="small grow" role="status">
          {hasChanged ? (
            <span className="muted">from before the last edit</span>
          ) : (
            run?.isChecked && <span className="good">matches the schema</span>
          )}
        </span>
        {running && (
          <span className="task">
            <LoaderCircle className="spinner" />
            <LinkButton onClick={() => running.abort()}>Stop</LinkButton>
          </span>
        )}
      </div>
      <div className="section" data-outdated={running !== undefined}>
        {failure && (
          <GeneFailure
            gene={gene}
            failure={failure}
            canResume={run?.sent === 0 && run.startedAt === undefined}
          />
        )}
        {run?.output !== undefined && (
          <JsonView label="Output" value={run.output} />
        )}
      </div>
      {run && (
        <div className="row">
          <Button onClick={() => askToSaveCase(session, gene)}>
            Save as a case
          </Button>
        </div>
      )}
      {!run && !failure && (
        <button
          className="placeholder"
          onClick={() => void runGene(session, gene)}
        >
          Run the gene on this input <Keys keys={RUN_KEYS} />
        </button>
      )}
    </div>
  );
}

function Standing({ gene }: { gene: string }): ReactElement | null {
  const session = useSession();
  const ranking = useStore(session.ranking.state);
  const row = rowOf(ranking, gene);
  if (!row) return null;
  const rivals = rowsIn(ranking, row.domain);
  return (
    <div className="section">
      <h2 className="heading clip">Standing in {row.domain}</h2>
      <button
        className="standing"
        title="Show it in the Arena"
        data-outdated={!isCurrent(ranking, row.domain)}
        onClick={() => showDomain(session, row.domain)}
      >
        <strong>{row.rank === null ? "Unranked" : `#${row.rank}`}</strong>{" "}
        <span className="muted">
          {row.rank !== null && `of ${rivals.length} `}·{" "}
          {row.status === "broken"
            ? "see its problems"
            : describeStanding(row, rivals)}
        </span>
      </button>
    </div>
  );
}

export function RunPanel({ gene }: { gene: string }): ReactElement {
  const session = useSession();
  const bench = useStore(session.benches).get(gene) ?? {};
  const { lastOutput } = useOperation("gene.inspect", { gene });
  const schemas = useOperation("editor.schemas", { gene }).lastOutput;
  const declaresAccess = useGrant(gene) !== undefined;
  const inputText =
    bench.inputText ?? (lastOutput && formatJson(lastOutput.sampleInput ?? {}));
  return (
    <div className="inspector">
      <div className="section">
        <div className="row section-head">
          <h2 className="heading grow">Input</h2>
          {declaresAccess && (
            <LinkButton
              className="small"
              title="Answers its requests from this input's recording, and sends nothing"
              onClick={() => void runGene(session, gene, { recorded: true })}
            >
              Run on the recording
            </LinkButton>
          )}
        </div>
        {inputText === undefined ? (
          <div className="json-field" />
        ) : (
          <JsonField
            label="Input"
            value={inputText}
            schema={schemas?.input}
            onChange={(text) => setInput(session, gene, text)}
          />
        )}
      </div>
      <Result gene={gene} bench={bench} />
      {bench.run && <Cost run={bench.run} />}
      <Standing gene={gene} />
    </div>
  );
}
