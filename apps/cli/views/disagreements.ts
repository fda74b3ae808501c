import type { Disagreement, SearchReport } from "@rotifer/engine";
import {
  countOf,
  describeSearch,
  repeatCommand,
  searchCaveats,
  shorten,
  visibleJson,
} from "@rotifer/engine/presentation";
import { bold, cyan, dim, red, yellow, type Text } from "../terminal/text.ts";

const SHOWN_LENGTH = 2000;

type Answer = Disagreement["answers"][number];

export function showValue(value: unknown, length = SHOWN_LENGTH): string {
  return shorten(visibleJson(value), length);
}

function describeAnswer({
  outcome,
  output,
  message = "",
  location,
}: Answer): Text {
  if (outcome === "ok") return showValue(output);
  if (outcome === "refused") return [yellow("refused: "), message];
  const place = location ? ` (${location.file}:${location.line})` : "";
  return [red(`${outcome}: `), message, dim(place)];
}

export function describeFinding(finding: Disagreement): Text[] {
  const { summary, input, answers, similar, minimal } = finding;
  const labels = answers.map(
    ({ genes }, index) => `${index + 1} ${genes.join(", ")}`,
  );
  const width = Math.min(
    Math.max(5, ...labels.map(({ length }) => length)),
    32,
  );
  const row = (label: string): string => `  ${label.padEnd(width)}  `;
  const alike = similar.map((other) => showValue(other, 60)).join("  ");
  return [
    [bold(summary), dim(minimal ? "" : " (not fully shrunk)")],
    [dim(row("input")), cyan(showValue(input))],
    ...answers.map((answer, index) => [
      row(labels[index] ?? ""),
      describeAnswer(answer),
    ]),
    ...(alike ? [dim([row("alike"), alike])] : []),
    "",
  ];
}

export function describeEnding(report: SearchReport): Text[] {
  const { omitted, inputs, stoppedBy } = report;
  return [
    [
      bold(describeSearch(report)),
      stoppedBy === "cancelled" ? " (cancelled)" : "",
    ],
    ...(omitted > 0
      ? [`Raise --limit to see ${countOf(omitted, "more finding")}.`]
      : []),
    ...searchCaveats(report).map(yellow),
    ...(inputs > 0 ? [dim(`To repeat it: ${repeatCommand(report)}`)] : []),
  ];
}
