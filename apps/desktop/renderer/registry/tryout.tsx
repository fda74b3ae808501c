import type { OutputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { Swords } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Select } from "../controls/select.tsx";
import { perform } from "../frame/command.ts";
import { showDomain, showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { Pending } from "./pending.tsx";
import { PlacingTable } from "./placing-table.tsx";
import { pullSuite } from "./suite-dialogs.tsx";
import type { Detail } from "./use-registry.ts";

type Result = OutputOf<"gene.try">;

function Cases({
  title,
  cases,
}: {
  title: string;
  cases: Result["failed"];
}): ReactElement | false {
  const { count, first } = cases;
  return (
    count > 0 && (
      <div className="section">
        <h3 className="heading">{title}</h3>
        <ul className="card" aria-label={title}>
          {first.map(({ name, inputPreview, message }, index) => (
            <li key={index}>
              <div className="row">
                <strong className="clip">{name}</strong>
                <span className="mono small muted clip grow">
                  {inputPreview}
                </span>
              </div>
              {message && <p className="small wrap">{message}</p>}
            </li>
          ))}
        </ul>
        {count > first.length && (
          <p className="small muted">And {count - first.length} more.</p>
        )}
      </div>
    )
  );
}

function Outcome({ result }: { result: Result }): ReactElement {
  const session = useSession();
  const { standing, summary, suitePath, rankings, gained, failed } = result;
  const rows = rankings.map((row) =>
    row.geneName === standing.geneName
      ? { ...row, name: row.geneName, mark: "on trial" }
      : {
          ...row,
          name: row.geneName,
          onOpen: () => showGene(session, row.geneName),
        },
  );
  return (
    <div
      className="registry-page"
      role="group"
      aria-label="The try"
      tabIndex={0}
    >
      <div className="section">
        <p className="title wrap" role="status">
          {summary}
        </p>
        <p className="small muted wrap">
          On the {countOf(standing.total, "case")} of {suitePath}. It ran in the
          sandbox with no grant, and nothing was written.
        </p>
        <PlacingTable label="Ranking with it" rows={rows} />
      </div>
      <Cases
        title={`Passes ${countOf(gained.count, "case")} that your best gene fails`}
        cases={gained}
      />
      <Cases title={`Fails ${countOf(failed.count, "case")}`} cases={failed} />
    </div>
  );
}

export function Tryout({ gene }: { gene: Detail }): ReactElement {
  const session = useSession();
  const [domain, setDomain] = useState(gene.domain);
  const domains = useStore(session.ranking.state).standings?.domains ?? [];
  const { output, failure, isOutdated, retry } = useOperation(
    "gene.try",
    { gene: gene.id, domain },
    { task: `Trying ${gene.name}` },
  );
  if (!failure)
    return output && !isOutdated ? <Outcome result={output} /> : <Pending />;
  if (failure.reason !== "no-suite") {
    return (
      <div className="registry-failure">
        <FailureNotice failure={failure}>
          <Button onClick={retry}>Try again</Button>
        </FailureNotice>
      </div>
    );
  }
  const others = domains.filter(({ sharedCases }) => sharedCases !== null);
  return (
    <EmptyState
      icon={Swords}
      title="No cases to try it on"
      text={`This project has no shared suite for ${domain}. Take the registry's, write one, or use that of another domain.`}
    >
      <div className="row wrapping">
        <Button
          primary
          onClick={() => perform(() => pullSuite(session, domain))}
        >
          Pull the registry's suite
        </Button>
        {domains.some((one) => one.domain === domain) && (
          <Button onClick={() => showDomain(session, domain)}>
            Start one in the Arena
          </Button>
        )}
        {others.length > 0 && (
          <Select
            label="Try it in another domain"
            value=""
            choices={[
              ["", "Another domain…"],
              ...others.map((one) => [one.domain, one.domain] as const),
            ]}
            onChange={setDomain}
          />
        )}
      </div>
    </EmptyState>
  );
}
