import { describeStanding } from "@rotifer/engine/presentation";
import { LoaderCircle } from "lucide-react";
import type { ReactElement } from "react";
import { showOnRivals } from "../activity/actions.tsx";
import { Button, LinkButton } from "../controls/button.tsx";
import { JsonView } from "../controls/json-view.tsx";
import { Keys } from "../controls/keys.tsx";
import { JsonField } from "../editor/json-field.tsx";
import { formatJson } from "../editor/json-text.ts";
import { perform } from "../frame/command.ts";
import { GeneFailure } from "../permissions/gene-failure.tsx";
import { useGrant } from "../permissions/use-grants.ts";
import { isCurrent, rowOf, rowsIn } from "../project/live-ranking.ts";
import { domainOf, geneDir, showDomain } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { askToSaveCase, RUN_KEYS } from "./commands.tsx";
import { Cost } from "./cost.tsx";
import { hasChangedSince, runGene, setInput, type Bench } from "./running.ts";

function Result({ gene, bench }: { gene: string; bench: Bench }): ReactElement {
  const session = useSession();
  const { run, failure, running } = bench;
  const { genes } = useStore(session.genes);
  const own = domainOf(session, gene);
  const hasRivals = genes.filter(({ domain }) => domain === own).length > 1;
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
        <div className="row wrapping">
          <Button onClick={() => askToSaveCase(session, gene)}>
            Save as a case
          </Button>
          {hasRivals && (
            <Button
              onClick={() => perform(() => showOnRivals(session, run.runId))}
            >
              Try on rivals
            </Button>
          )}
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
