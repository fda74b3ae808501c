import type { TestResult } from "@rotifer/engine";
import { countOf, formatFuel } from "@rotifer/engine/presentation";
import { useMemo, type ReactElement } from "react";
import { OutcomeMark } from "../cases/outcome-mark.tsx";
import { Banner } from "../controls/banner.tsx";
import { Button } from "../controls/button.tsx";
import { List } from "../controls/list.tsx";
import { perform } from "../frame/command.ts";
import { GeneFailure } from "../permissions/gene-failure.tsx";
import { RecordButton } from "../permissions/record-button.tsx";
import { SourceChip } from "../permissions/source-chip.tsx";
import { useSession } from "../project/session.ts";
import type { Answer } from "../project/use-operation.ts";
import type { CaseRef } from "../project/view.ts";
import { patch, useStore } from "../state/store.ts";
import { CheckBanners } from "./check-banners.tsx";
import { testGene } from "./commands.tsx";

function keyOf({ basis, index }: Pick<CaseRef, "basis" | "index">): string {
  return `${basis} ${index}`;
}

function Summary({ result }: { result: TestResult }): ReactElement {
  const { difference, message, inputPreview } = result;
  if (!difference)
    return (
      <span className="clip grow mono small muted" title={message}>
        {message?.replaceAll("\n", " ") ?? inputPreview}
      </span>
    );
  return (
    <span className="clip grow mono small muted">
      {difference.path} <span className="good">{difference.expected}</span>{" "}
      expected, got <span className="bad">{difference.actual}</span>
    </span>
  );
}

interface Props {
  gene: string;
  tests: Answer<"gene.test">;
  isRanked: boolean;
}

export function TestsPanel({ gene, tests, isRanked }: Props): ReactElement {
  const session = useSession();
  const { test } = useStore(session.view);
  const { isMeasuring } = useStore(session.ranking.state);
  const { output, failure, isOutdated, isWorking } = tests;
  const failuresFirst = useMemo(
    () =>
      output?.results.toSorted(
        (one, other) => Number(one.passed) - Number(other.passed),
      ) ?? [],
    [output],
  );
  const unrecorded = failuresFirst.filter(
    ({ outcome }) => outcome === "not-recorded",
  ).length;
  const runTests = (
    <Button onClick={() => perform(() => testGene(session, gene))}>
      Run the tests
    </Button>
  );

  if (failure && !isWorking) {
    return (
      <div className="padded">
        <GeneFailure
          gene={gene}
          failure={failure}
          isCase
          otherwise={!failure.location && runTests}
        />
      </div>
    );
  }
  if (!isRanked && !isMeasuring)
    return (
      <div className="list-empty">
        The tests have not run on this version. {runTests}
      </div>
    );
  return (
    <div className="column" data-outdated={isOutdated || !isRanked}>
      <CheckBanners
        checks={output?.checks ?? []}
        listed={failuresFirst.map(({ message }) => message)}
      />
      {unrecorded > 0 && (
        <Banner
          text={`No recording for ${countOf(unrecorded, "test")}. Tests send nothing.`}
        >
          <RecordButton gene={gene} />
        </Banner>
      )}
      <List
        label="Tests"
        items={failuresFirst}
        keyOf={(result: TestResult) => keyOf(result)}
        selected={test && keyOf(test)}
        onSelect={({ basis, index }) =>
          patch(session.view, { test: { gene, basis, index } })
        }
        onKeyDown={({ key }) =>
          key === "Escape" && patch(session.view, { test: undefined })
        }
        empty="Testing…"
      >
        {(result) => (
          <>
            <OutcomeMark outcome={result.outcome} isBrief />
            <span className="clip test-name" title={result.name}>
              {result.name}
            </span>
            <Summary result={result} />
            <SourceChip of={result} />
            {result.basis === "own" && <span className="chip">own</span>}
            <span className="amount">{formatFuel(result.fuel)} fuel</span>
          </>
        )}
      </List>
    </div>
  );
}
