import type { ReactElement } from "react";
import { Tabs } from "../controls/tabs.tsx";
import { Divider, Pane, Panes } from "../controls/panes.tsx";
import { MissingPackageBar } from "../importing/add-package.tsx";
import { AccessBar } from "../permissions/access-bar.tsx";
import { TrustBar } from "../permissions/trust.tsx";
import { ProfilePanel } from "../profile/profile-panel.tsx";
import { rowOf } from "../project/live-ranking.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { InstalledBar } from "../registry/forking.tsx";
import { patch, useStore } from "../state/store.ts";
import { FileTabs } from "./file-tabs.tsx";
import { GeneHeader } from "./gene-header.tsx";
import { LogPanel } from "./log-panel.tsx";
import { ProblemsPanel } from "./problems-panel.tsx";
import { RunsPanel } from "./runs-panel.tsx";
import { TestsPanel } from "./tests-panel.tsx";
import { useProblems } from "./use-problems.ts";

/** A gene's files, over what is known of them. */
export function GeneEditor({ gene }: { gene: string }): ReactElement {
  const session = useSession();
  const { panel } = useStore(session.view);
  const ranking = useStore(session.ranking.state);
  const logs = useStore(session.benches).get(gene)?.run?.logs;
  const inspection = useOperation("gene.inspect", { gene });
  // The tests wait for the Arena, and then find the shared cases measured already.
  const isRanked =
    !ranking.isOutdated && rowOf(ranking, gene)?.status !== "unmeasured";
  const tests = useOperation(
    "gene.test",
    { gene },
    { enabled: isRanked, task: `Testing ${gene}` },
  );
  const { problems, marks, isChecking } = useProblems(
    gene,
    inspection.output?.error,
    tests,
  );
  const counted = problems.filter(({ severity }) => severity !== "note").length;
  const report = tests.output;

  const testCount = report && (
    <span
      className={report.success ? "count good" : "count bad"}
      data-outdated={tests.isOutdated || !isRanked}
    >
      {report.passed}/{report.results.length}
    </span>
  );
  return (
    <>
      <GeneHeader gene={gene} />
      <InstalledBar gene={gene} />
      <AccessBar gene={gene} />
      <TrustBar gene={gene} />
      <MissingPackageBar gene={gene} />
      <Panes id="gene-editor" orientation="vertical">
        <Pane id="files" label="Editor" minSize={140}>
          <FileTabs gene={gene} inspection={inspection} marks={marks} />
        </Pane>
        <Divider label="Resize the results" />
        <Pane id="results" label="Results" defaultSize="33%" minSize={36}>
          <Tabs
            label="Results"
            selected={panel}
            onSelect={(id) => patch(session.view, { panel: id })}
            tabs={[
              { id: "tests", label: <>Tests {testCount}</> },
              {
                id: "problems",
                label: (
                  <>
                    Problems{" "}
                    <span className={counted > 0 ? "count bad" : "count"}>
                      {counted}
                    </span>
                  </>
                ),
              },
              {
                id: "log",
                label: (
                  <>
                    Log{" "}
                    {logs && logs.length > 0 && (
                      <span className="count">{logs.length}</span>
                    )}
                  </>
                ),
              },
              { id: "runs", label: "Runs" },
              { id: "profile", label: "Profile" },
            ]}
          >
            {panel === "tests" && (
              <TestsPanel gene={gene} tests={tests} isRanked={isRanked} />
            )}
            {panel === "problems" && (
              <ProblemsPanel
                gene={gene}
                problems={problems}
                isChecking={isChecking}
              />
            )}
            {panel === "log" && <LogPanel logs={logs} />}
            {panel === "profile" && <ProfilePanel gene={gene} />}
            {panel === "runs" && <RunsPanel gene={gene} />}
          </Tabs>
        </Pane>
      </Panes>
    </>
  );
}
