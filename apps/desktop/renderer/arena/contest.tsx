import type { DomainSummary } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { FileJson, Play } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Banner } from "../controls/banner.tsx";
import { Button } from "../controls/button.tsx";
import { findDisagreements } from "../disagreements/searching.ts";
import { isCurrent, rowsIn } from "../project/live-ranking.ts";
import { showFile } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { ContestTabs } from "./contest-tabs.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { RankingTable } from "./ranking-table.tsx";

function describeContest({
  rivals,
  sharedCases,
  error,
}: DomainSummary): ReactNode {
  const genes = countOf(rivals, rivals === 1 ? "gene" : "rival");
  if (error) return genes;
  if (sharedCases === null) return `${genes} with no shared suite`;
  return (
    <>
      {genes} on {rivals > 1 && <span className="spare-words">the same </span>}
      {countOf(sharedCases, "case")}
    </>
  );
}

export function Contest({ summary }: { summary: DomainSummary }): ReactElement {
  const session = useSession();
  const ranking = useStore(session.ranking.state);
  const { domain, suitePath, sharedCases } = summary;
  const rows = rowsIn(ranking, domain);
  const first = rows[0]?.geneName;
  const current = isCurrent(ranking, domain);
  const { isMeasuring, failure } = ranking;
  return (
    <>
      <div className="screen-head contest-head">
        <div className="contest-title grow">
          <h1 className="title clip" title={domain}>
            {domain}
          </h1>
          <span className="muted clip" role="status">
            {!current && isMeasuring
              ? "Measuring what changed…"
              : describeContest(summary)}
          </span>
        </div>
        {sharedCases !== null && (
          <Button
            icon={FileJson}
            title="Edit cases"
            onClick={() => showFile(session, suitePath, first)}
          >
            <span className="spare-label">Edit cases</span>
          </Button>
        )}
        <ExportMenu domain={domain} />
        {summary.rivals > 1 && (
          <Button onClick={() => void findDisagreements(session, domain)}>
            Find disagreements
          </Button>
        )}
        <Button
          primary
          icon={Play}
          title="Measures whatever has not been. Saving a file does this too."
          onClick={() => void session.refresh()}
        >
          Run Arena
        </Button>
      </div>
      {!current && !isMeasuring && (
        <Banner
          text={`This ranking is out of date. ${failure ? `It could not be renewed: ${failure.message}.` : "Run the Arena to measure what changed."}`}
        />
      )}
      <RankingTable
        rows={rows}
        change={summary.lastChange}
        isCurrent={current}
      />
      <ContestTabs summary={summary} />
    </>
  );
}
