import type { OutputOf, TestResult } from "@rotifer/engine";
import {
  countOf,
  describeProvenance,
  formatScore,
} from "@rotifer/engine/presentation";
import type { Invocation } from "../invocation.ts";
import { bold, dim, green, linesOf, red, type Text } from "../terminal/text.ts";
import { excerpt } from "./excerpt.ts";

export type TestReport = OutputOf<"gene.test">;

function field(name: string, value: string): Text[] {
  return linesOf(value).map((line, index) => [
    dim(`  ${(index === 0 ? name : "").padEnd(10)}`),
    line,
  ]);
}

export function explain(cli: Invocation, result: TestResult): Text[] {
  const { name, id, inputPreview, difference, message, location } = result;
  const why = difference
    ? [
        ...(difference.path ? field("at", difference.path) : []),
        ...field("expected", difference.expected),
        ...field("got", difference.actual),
      ]
    : field("error", message ?? result.outcome);
  return [
    "",
    [red("✗ "), bold(name), dim(` (${id})`)],
    ...(inputPreview ? field("input", inputPreview) : []),
    ...why,
    ...(location ? excerpt(location, cli.sources) : []),
  ];
}

export function lacksRecordings({ results }: TestReport): boolean {
  return results.some(({ outcome }) => outcome === "not-recorded");
}

export function summarise(report: TestReport): Text {
  const { passed, failed, fitness, safety } = report;
  const faults = report.checks.filter(
    ({ status }) => status === "failed",
  ).length;
  const counts = `${passed} passed, ${failed} failed`;
  const score = fitness === null ? "none" : formatScore(fitness);
  return [
    bold(failed > 0 ? red(counts) : green(counts)),
    failed === 0 && faults > 0
      ? bold(red(`; ${countOf(faults, "check")} failed`))
      : "",
    `; F(g) ${score}, V(g) ${formatScore(safety)}`,
    lacksRecordings(report) ? "" : dim(`; ${describeProvenance(report)}`),
  ];
}
