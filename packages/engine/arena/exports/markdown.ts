import {
  countOf,
  formatFuel,
  formatScore,
} from "../../presentation/amounts.ts";
import { describeRoundChange } from "../../presentation/round-changes.ts";
import { describeStanding } from "../../presentation/standing.ts";
import type { DomainReport, Report, RivalReport } from "./report.ts";

const FAILURES_LISTED = 20;

/** On one line, with nothing that Markdown or HTML would act on. */
function plain(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
    .replace(/[\\`*_[\]<>|~&$!@]|:(?=\/\/)|(?<=www)\./g, "\\$&");
}

function table(header: string[], rule: string, rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map(plain).join(" | ")} |`;
  return [line(header), rule, ...rows.map(line)].join("\n");
}

function shown(value: number | null, format: (of: number) => string): string {
  return value === null ? "–" : format(value);
}

function failuresOf({ row, cases, results }: RivalReport): string[] {
  if (row.passed === null || row.passed === row.total) return [];
  const failed = results().flatMap((result, index) =>
    result && result.outcome !== "passed"
      ? [[cases[index]?.name ?? "", result.outcome, result.message ?? ""]]
      : [],
  );
  const more = failed.length - FAILURES_LISTED;
  return [
    `### ${plain(row.geneName)} fails ${countOf(failed.length, "case")}`,
    table(
      ["Case", "Outcome", "Why"],
      "| --- | --- | --- |",
      failed.slice(0, FAILURES_LISTED),
    ),
    ...(more > 0 ? [`And ${countOf(more, "more case")}.`] : []),
  ];
}

function describeDomain(report: DomainReport): string[] {
  const { domain, rivals, change, error } = report;
  const title = `## ${plain(domain)}`;
  if (error)
    return [title, `Its shared suite does not load: ${plain(error.message)}`];
  if (rivals.length === 0) return [title, "It has no champion."];
  const rows = rivals.map(({ row }) => row);
  const changes = change ? describeRoundChange(change) : [];
  return [
    title,
    table(
      ["#", "Gene", "Correct", "Fuel per case", "F(g)", "V(g)", "Standing"],
      "| --: | --- | --: | --: | --: | --: | --- |",
      rows.map((row) => [
        shown(row.rank, String),
        row.geneName,
        shown(row.passed, (passed) => `${passed} / ${row.total}`),
        shown(row.meanFuel, formatFuel),
        shown(row.fitness, formatScore),
        shown(row.safety, formatScore),
        row.champion ? "champion" : describeStanding(row, rows),
      ]),
    ),
    ...(changes.length > 0
      ? [
          `### Last change, ${change?.at.slice(0, 16).replace("T", " ")} UTC`,
          changes.map((line) => `- ${plain(line)}`).join("\n"),
        ]
      : []),
    ...rivals.flatMap(failuresOf),
  ];
}

export function markdown({ domains, problems }: Report): string {
  const blocks = ["# Arena", ...domains.flatMap(describeDomain)];
  if (problems.length > 0) {
    blocks.push(
      "## Genes that do not load",
      problems.map(({ message }) => `- ${plain(message)}`).join("\n"),
    );
  }
  return `${blocks.join("\n\n")}\n`;
}
