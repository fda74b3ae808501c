import { countOf } from "@rotifer/engine/presentation";
import { Trophy } from "lucide-react";
import type { ReactElement } from "react";
import { CaseDetail } from "../cases/case-detail.tsx";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { List } from "../controls/list.tsx";
import { Divider, Pane, Panes } from "../controls/panes.tsx";
import { FindingDetail } from "../disagreements/finding-detail.tsx";
import { askForNewGene } from "../genes/commands.tsx";
import { rowsIn } from "../project/live-ranking.ts";
import { showDomain, showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { patch, useStore } from "../state/store.ts";
import { Contest } from "./contest.tsx";
import { CostChart } from "./cost-chart.tsx";
import { Followers } from "./followers.tsx";
import { shownDomain } from "./shown-domain.ts";
import { Verdict } from "./verdict.tsx";

export function ArenaScreen(): ReactElement {
  const session = useSession();
  const view = useStore(session.view);
  const ranking = useStore(session.ranking.state);
  const { domains = [], problems = [] } = ranking.standings ?? {};
  const summary = shownDomain(session);
  const broken = problems[0]?.geneName;
  const showBroken = broken && (
    <Button onClick={() => showGene(session, broken, "problems")}>
      {countOf(problems.length, "gene")} cannot be loaded
    </Button>
  );
  if (!summary) {
    return (
      <>
        <h1 className="unseen">Arena</h1>
        <EmptyState
          icon={Trophy}
          title="Nothing to rank yet"
          text="The Arena runs the genes of a domain on the same cases, and ranks them by right answers and then by fuel."
        >
          <div className="row">
            <Button primary onClick={() => askForNewGene(session)}>
              New gene
            </Button>
            {showBroken}
          </div>
        </EmptyState>
      </>
    );
  }
  const isInGrid = rowsIn(ranking, summary.domain).some(
    ({ geneName }) => geneName === view.cell?.gene,
  );
  const cell =
    isInGrid && view.cell && view.cell.index < (summary.sharedCases ?? 0)
      ? view.cell
      : undefined;
  return (
    <Panes id="arena">
      <Pane
        id="domains"
        label="Domain list"
        isSide
        defaultSize="14%"
        minSize={150}
        maxSize="35%"
      >
        <h2 className="side-head heading">Domains</h2>
        <List
          label="Domains"
          items={domains}
          keyOf={({ domain }) => domain}
          selected={summary.domain}
          onSelect={({ domain }) => showDomain(session, domain)}
        >
          {({ domain, rivals }) => (
            <>
              <span className="clip" title={domain}>
                {domain}
              </span>
              <span
                className="trailing small muted"
                title={countOf(rivals, "gene")}
              >
                {rivals}
              </span>
            </>
          )}
        </List>
        {showBroken && <div className="side-foot">{showBroken}</div>}
      </Pane>
      <Divider label="Resize the domain list" />
      <Pane id="contest" label="Contest" minSize={480}>
        <Contest key={summary.domain} summary={summary} />
      </Pane>
      <Divider label="Resize the case" />
      <Pane
        id="cell"
        label={cell ? "Case" : "Verdict"}
        isSide
        defaultSize="25%"
        minSize={260}
        maxSize="50%"
      >
        {/* The answers to choose from need the whole height. */}
        {view.arenaTab !== "disagreements" && (
          <CostChart domain={summary.domain} />
        )}
        {cell ? (
          <CaseDetail
            target={cell}
            onClose={() => patch(session.view, { cell: undefined })}
          />
        ) : view.arenaTab === "disagreements" ? (
          <FindingDetail summary={summary}>
            <Verdict summary={summary} />
          </FindingDetail>
        ) : (
          <Verdict summary={summary} />
        )}
        <Followers domain={summary.domain} />
      </Pane>
    </Panes>
  );
}
