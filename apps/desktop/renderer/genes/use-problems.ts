import type { Finding, SourceLocation, TestResult } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { useMemo } from "react";
import type { ShownFailure } from "../connection/call.ts";
import type { Mark } from "../editor/marks.ts";
import { useTypeErrors } from "../editor/use-type-errors.ts";
import { rowOf } from "../project/live-ranking.ts";
import { geneDir } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation, type Answer } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { hasChangedSince } from "./running.ts";

export interface GeneProblem {
  /** "note" does not count, as a finding in an npm package does not. */
  severity: "error" | "warning" | "note";
  /** An error's code, a rule of V(g), "test", "type" or "schema". */
  source: string;
  message: string;
  hint?: string;
  location?: SourceLocation;
}

function fromFailures(failures: (ShownFailure | undefined)[]): GeneProblem[] {
  const all = failures.flatMap((failure) =>
    failure?.code && failure.kind !== "cancelled"
      ? [failure, ...(failure.others ?? [])]
      : [],
  );
  // The Arena, the tests and a run all meet the same compile error.
  const distinct = new Map(
    all.map((failure) => [
      JSON.stringify([failure.message, failure.location]),
      failure,
    ]),
  );
  return [...distinct.values()].map(
    ({ code = "", message, hint, location }) => ({
      severity: "error",
      source: code,
      message,
      hint,
      location,
    }),
  );
}

function lineOf({ file, line }: SourceLocation): string {
  return `${file}:${line}`;
}

/** One problem for each line at which tests fail, unless it has an error already. */
function fromTests(results: TestResult[], known: GeneProblem[]): GeneProblem[] {
  const byLine = Map.groupBy(results, ({ passed, location }) =>
    passed || !location ? undefined : lineOf(location),
  );
  byLine.delete(undefined);
  for (const { location } of known) byLine.delete(location && lineOf(location));
  return [...byLine.values()].flatMap(([first, ...others]) =>
    first
      ? {
          severity: "error",
          source: "test",
          message: first.message ?? first.outcome,
          hint: `in "${first.name}"${others.length > 0 ? ` and ${countOf(others.length, "other test")}` : ""}`,
          location: first.location,
        }
      : [],
  );
}

const PARTLY_TYPED: GeneProblem = {
  severity: "note",
  source: "type",
  message: "its imports have more declarations than the editor loads",
  hint: "some types may be missing; import a smaller part of the package",
};

function fromFinding(
  severity: "warning" | "note",
  { rule, message, file, line, column, ...finding }: Finding,
): GeneProblem {
  const weight =
    severity === "note" ? "in a library, so not counted" : "lowers V(g)";
  return {
    severity,
    source: rule,
    message,
    hint: `${finding.severity.toLowerCase()}; ${weight}`,
    location: { file, line, column },
  };
}

/** All that is wrong with a gene, and of that, what the editor should mark. */
export function useProblems(
  gene: string,
  loadFailure: ShownFailure | undefined,
  tests: Answer<"gene.test">,
): { problems: GeneProblem[]; marks: Mark[]; isChecking: boolean } {
  const session = useSession();
  const dir = geneDir(session, gene);
  const ranking = useStore(session.ranking.state);
  const bench = useStore(session.benches).get(gene);
  const files = useStore(session.documents.files);
  const libraries = useStore(session.view).panel === "problems";
  const { output: scan, isWorking } = useOperation("safety.scanGene", {
    gene,
    libraries,
  });
  const typeErrors = useTypeErrors(dir);
  const rankFailure = ranking.isOutdated
    ? undefined
    : rowOf(ranking, gene)?.error;
  const runFailure =
    bench?.files && !hasChangedSince(bench, files, dir)
      ? bench.failure
      : undefined;

  const testFailure = tests.failure;
  // A line of an older version may be any line of this one.
  const results =
    tests.isOutdated || ranking.isOutdated ? undefined : tests.output?.results;
  const { isPartial } = useStore(session.documents.types.imports);

  const { output: compiled } = useOperation(
    "gene.compile",
    { gene },
    { enabled: results !== undefined },
  );

  const found = useMemo(() => {
    const failures = fromFailures([
      loadFailure,
      rankFailure,
      testFailure,
      runFailure?.location && runFailure,
    ]);
    return [
      ...failures,
      ...fromTests(results ?? [], failures),
      ...(scan?.findings ?? []).map((finding) =>
        fromFinding("warning", finding),
      ),
    ];
  }, [loadFailure, rankFailure, testFailure, runFailure, results, scan]);
  const marks = useMemo(
    () =>
      found.flatMap(({ severity, message, location }) =>
        location && severity !== "note"
          ? [{ severity, message, location }]
          : [],
      ),
    [found],
  );
  const isMarked = ({ file, line }: SourceLocation): boolean =>
    marks.some(
      ({ severity, location }) =>
        severity === "error" &&
        location.file === file &&
        location.line === line,
    );
  const problems: GeneProblem[] = [
    ...found,
    ...typeErrors
      .filter(({ location }) => !isMarked(location))
      .map((error) => ({
        ...error,
        severity: "error" as const,
        source: "type",
      })),
    ...(compiled?.notes ?? []).map((message) => ({
      severity: "note" as const,
      source: "schema",
      message,
      location: { file: `${dir}/phenotype.json`, line: 1, column: 1 },
    })),
    ...(isPartial ? [PARTLY_TYPED] : []),
    ...(scan?.libraryFindings ?? []).map((finding) =>
      fromFinding("note", finding),
    ),
  ];
  return { problems, marks, isChecking: isWorking || ranking.isOutdated };
}
