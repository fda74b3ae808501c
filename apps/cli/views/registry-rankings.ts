import type { OutputOf } from "@rotifer/engine";
import { countOf, formatFuel, formatScore } from "@rotifer/engine/presentation";
import { numberColumn, table, type Column } from "../terminal/table.ts";
import { bold, dim, green, yellow, type Text } from "../terminal/text.ts";

type Rankings = OutputOf<"arena.listRegistry">;
type Row = Rankings["rankings"][number];

function nameOf({ owner, geneName }: Row): string {
  return `@${owner}/${geneName}`;
}

function standingOf({
  champion,
  tier,
  evaluationMethod,
  dataSource,
}: Row): Text {
  const data =
    dataSource === "recorded" ? ", on its publisher's recordings" : "";
  if (champion) return green(`champion${data}`);
  if (evaluationMethod === "self_reported") return yellow("self-reported");
  return tier === "verified"
    ? dim(tier + data)
    : yellow(tier.replaceAll("_", " "));
}

const COLUMNS: Column<Row>[] = [
  numberColumn("#", ({ rank }) => rank, String),
  { title: "Gene", whenNarrow: "cut last", cell: nameOf },
  {
    title: "Version",
    whenNarrow: "drop",
    cell: ({ geneVersion }) => geneVersion ?? "",
  },
  {
    title: "Passed",
    align: "right",
    cell: ({ passed, evaluationN }) =>
      passed === null ? dim("-") : `${passed}/${evaluationN}`,
  },
  numberColumn("Mean fuel", ({ meanFuel }) => meanFuel, formatFuel),
  numberColumn("F(g)", ({ fitness }) => fitness, formatScore),
  {
    ...numberColumn<Row>("V(g)", ({ safety }) => safety, formatScore),
    whenNarrow: "drop",
  },
  {
    title: "V(g) from",
    whenNarrow: "drop",
    cell: ({ safetyBasis }) => dim(safetyBasis ?? ""),
  },
  { title: "Standing", whenNarrow: "cut", cell: standingOf },
];

function describeDomain(domain: string, rows: Row[], width: number): Text[] {
  const { suiteRevision = null, waiting = 0 } = rows[0] ?? {};
  const unranked = new Map<string, string[]>();
  for (const row of rows) {
    const why = row.invalidationReason;
    if (why) unranked.set(why, [...(unranked.get(why) ?? []), nameOf(row)]);
  }
  return [
    [
      bold(domain),
      dim(
        suiteRevision === null
          ? ""
          : `  on revision ${suiteRevision} of its suite`,
      ),
    ],
    ...table(COLUMNS, rows, width),
    ...[...unranked].map(
      ([why, names]) =>
        `No rank for ${names.length > 3 ? countOf(names.length, "gene") : names.join(", ")}: ${why}.`,
    ),
    ...(waiting > 0
      ? [
          yellow(
            `Not final, with ${countOf(waiting, "gene")} still to be measured.`,
          ),
        ]
      : []),
  ];
}

export function describeRegistryRankings(
  { registry, rankings, total }: Rankings,
  width: number,
): Text[] {
  if (rankings.length === 0)
    return [`There are no genes to rank in ${registry}.`];
  const domains = [...new Set(rankings.map(({ domain }) => domain))];
  const shown = rankings.length < total ? `${rankings.length} of ` : "";
  return [
    ...domains.flatMap((domain) => [
      ...describeDomain(
        domain,
        rankings.filter((row) => row.domain === domain),
        width,
      ),
      "",
    ]),
    dim(`${shown}${countOf(total, "gene")} in ${registry}.`),
    ...(rankings.some(({ safetyBasis }) => safetyBasis === "source")
      ? [
          dim(
            "Nothing proves that an artifact was built from the source that came with it.",
          ),
        ]
      : []),
  ];
}
