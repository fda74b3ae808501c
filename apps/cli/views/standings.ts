import type { DomainSummary, Ranking, Standings } from "@rotifer/engine";
import {
  countOf,
  describeProvenance,
  describeRoundChange,
  describeStanding,
  formatDuration,
  formatFuel,
  formatScore,
} from "@rotifer/engine/presentation";
import type { Invocation } from "../invocation.ts";
import { numberColumn, table, type Column } from "../terminal/table.ts";
import { bold, dim, green, yellow, type Text } from "../terminal/text.ts";
import { warnOf } from "./problems.ts";

function standingOf(row: Ranking, rivals: Ranking[]): Text {
  if (row.champion) return green("champion");
  if (row.admitted) return dim(describeStanding(row, rivals));
  return yellow(row.status === "measured" ? "not admitted" : row.status);
}

function columnsFor(rivals: Ranking[]): Column<Ranking>[] {
  return [
    numberColumn("#", ({ rank }) => rank, String),
    {
      title: "Gene",
      whenNarrow: "cut last",
      cell: ({ geneName, champion }) => (champion ? bold(geneName) : geneName),
    },
    {
      title: "Passed",
      align: "right",
      cell: ({ passed, total }) =>
        passed === null ? dim("-") : `${passed}/${total}`,
    },
    numberColumn("Mean fuel", ({ meanFuel }) => meanFuel, formatFuel),
    numberColumn("F(g)", ({ fitness }) => fitness, formatScore),
    {
      ...numberColumn<Ranking>("V(g)", ({ safety }) => safety, formatScore),
      whenNarrow: "drop",
    },
    {
      ...numberColumn<Ranking>("Time", ({ meanMs }) => meanMs, formatDuration),
      whenNarrow: "drop",
    },
    {
      title: "Cases",
      whenNarrow: "drop",
      cell: ({ basis }) => (basis === "shared" ? "" : basis),
    },
    {
      title: "Data",
      whenNarrow: "drop",
      cell: ({ status, source }) => (status === "measured" ? dim(source) : ""),
    },
    {
      title: "Standing",
      whenNarrow: "cut",
      cell: (row) => standingOf(row, rivals),
    },
  ];
}

export function rankingTable(rows: Ranking[], width: number): Text[] {
  return table(columnsFor(rows), rows, width);
}

function adviceFor(summary: DomainSummary): Text[] {
  const { domain, current, rivals, sharedCases, suitePath, error } = summary;
  if (!current)
    return [`Run \`rotifer arena run ${domain}\` to bring this up to date.`];
  if (sharedCases === null && rivals > 1 && !error)
    return [`Only a shared suite makes a champion. Put cases in ${suitePath}.`];
  return [];
}

function notesOn(row: Ranking): Text[] {
  const { geneName, status, reason, source } = row;
  if (status === "unrecorded")
    return [`${geneName} has ${reason}. Run \`rotifer record ${geneName}\`.`];
  if (status !== "measured" && status !== "stopped") return [];
  return [
    ...(reason ? [`${geneName} is ${reason}`] : []),
    ...(source === "local"
      ? []
      : [dim(`${geneName}: ${describeProvenance(row)}`)]),
  ];
}

function describeChange({ current, error, lastChange }: DomainSummary): Text[] {
  if (!current || error || !lastChange) return [];
  const time = new Date(lastChange.at).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  return [
    dim(`Last change, ${time}:`),
    ...describeRoundChange(lastChange).map((line) => `  ${line}`),
  ];
}

function describeDomain(
  summary: DomainSummary,
  rows: Ranking[],
  width: number,
): Text[] {
  const { domain, rivals, sharedCases, error } = summary;
  const suite = error
    ? "its shared suite does not load"
    : sharedCases === null
      ? "no shared suite"
      : countOf(sharedCases, "shared case");
  return [
    [bold(domain), dim(`  ${countOf(rivals, "gene")}, ${suite}`)],
    ...rankingTable(rows, width),
    ...rows.flatMap(notesOn),
    ...describeChange(summary),
    ...adviceFor(summary),
  ];
}

/** The rankings on stdout, and on stderr whatever kept a gene out of them. */
export function showStandings(cli: Invocation, standings: Standings): void {
  const { domains, rankings, problems } = standings;
  if (domains.length === 0) cli.stdout.print(["There are no genes to rank."]);
  for (const [index, summary] of domains.entries()) {
    const rows = rankings.filter(({ domain }) => domain === summary.domain);
    if (index > 0) cli.stdout.print([""]);
    cli.stdout.print(describeDomain(summary, rows, cli.stdout.width()));
    if (summary.error) {
      cli.stderr.print([""]);
      cli.complain(summary.error);
    } else warnOf(cli, rows);
  }
  warnOf(cli, problems);
}
