import type { Disagreement, DomainSummary } from "@rotifer/engine";
import {
  countOf,
  describeSearch,
  repeatCommand,
  searchCaveats,
} from "@rotifer/engine/presentation";
import { Check, Split } from "lucide-react";
import type { ReactElement } from "react";
import { Banner } from "../controls/banner.tsx";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { List } from "../controls/list.tsx";
import { Meter } from "../controls/meter.tsx";
import { useSession, type Session } from "../project/session.ts";
import { patch, useStore } from "../state/store.ts";
import {
  findDisagreements,
  findingsOf,
  keyOf,
  LONGER_SECONDS,
  searchOf,
  useSearch,
  type Search,
} from "./searching.ts";
import { VisibleValue } from "./visible-value.tsx";

const ROW_HEIGHT = 46;

function useChangedRival(
  session: Session,
  { report, changesBefore }: Search,
): string | undefined {
  const changed = [...useStore(session.diskChanges)]
    .filter(([path, count]) => count !== changesBefore?.get(path))
    .map(([path]) => path)
    .filter((path) => !/(\.wasm|\/testsuite\.json)$/.test(path));
  return report?.rivals.find((gene) =>
    changed.some((path) => path.startsWith(`${session.dirOf(gene)}/`)),
  );
}

function Row({
  finding,
  search,
}: {
  finding: Disagreement;
  search: Search;
}): ReactElement {
  const saved = search.saved.get(keyOf(finding));
  return (
    <>
      <span className="finding-row grow">
        <span className="clip">
          <VisibleValue value={finding.input} length={200} />
        </span>
        <span className="clip small muted">
          {finding.summary}
          {!finding.minimal && " (not fully shrunk)"}
        </span>
      </span>
      {saved && (
        <span className="row trailing small good">
          <Check /> Case {saved.index + 1}
        </span>
      )}
    </>
  );
}

/** The tab that searches, and lists what was found. */
export function FindingList({
  summary,
}: {
  summary: DomainSummary;
}): ReactElement {
  const session = useSession();
  const { domain } = summary;
  const search = useSearch(session, domain);
  const { report, progress, failure, stop, selected } = search;
  const changed = useChangedRival(session, search);
  const start = (seconds?: number): void =>
    void findDisagreements(session, domain, seconds);
  if (!report && !stop) {
    return (
      <EmptyState
        icon={Split}
        title="Where do the rivals part ways?"
        text="A search makes up inputs, runs every rival on them, and shows the smallest on which they differ. Each answer that you choose becomes a shared case."
      >
        {failure && <FailureNotice failure={failure} />}
        <Button onClick={() => start()}>Start a search</Button>
      </EmptyState>
    );
  }
  return (
    <>
      <div className="row search-head">
        <span className="grow wrap" role="status">
          {stop || !report ? "Searching…" : describeSearch(report)}
          {!stop && report?.stoppedBy === null && " (stopped)"}
        </span>
        {progress && <span className="small muted clip">{progress.label}</span>}
        {!stop && (
          <Button onClick={() => start(LONGER_SECONDS)}>
            Search for a minute
          </Button>
        )}
        <Button onClick={stop ?? (() => start())}>
          {stop ? "Stop" : "Search again"}
        </Button>
      </div>
      {stop && (
        <Meter share={progress?.total ? progress.done / progress.total : 0} />
      )}
      {changed && (
        <Banner
          text={`${changed} has changed since this search, and may answer otherwise now.`}
        />
      )}
      {failure && <FailureNotice failure={failure} />}
      <List
        label="Findings"
        items={findingsOf(search)}
        keyOf={keyOf}
        heightOf={() => ROW_HEIGHT}
        selected={selected && keyOf(selected)}
        onSelect={(finding) => {
          patch(session.view, { cell: undefined });
          patch(searchOf(session, domain), { selected: finding });
        }}
        onActivate={() =>
          document.querySelector<HTMLElement>(".ruling input:enabled")?.focus()
        }
        empty={
          stop
            ? "Findings appear here as they come."
            : "That is no proof that they always agree. Each new search tries other inputs."
        }
      >
        {(finding) => <Row finding={finding} search={search} />}
      </List>
      {report && (
        <div
          className="search-foot small muted wrap"
          role="group"
          aria-label="About this search"
          tabIndex={0}
        >
          {searchCaveats(report).map((caveat) => (
            <p key={caveat} className="warn">
              {caveat}
            </p>
          ))}
          {report.omitted > 0 && (
            <p>
              Not listed: {countOf(report.omitted, "more finding")}. Settle
              these, and search again.
            </p>
          )}
          {!stop && report.inputs > 0 && (
            <p>
              To repeat it: <code>{repeatCommand(report)}</code>
            </p>
          )}
        </div>
      )}
    </>
  );
}
