/** Genes and ranks from the project, the registry and the shipped genes, each under its label. */
import type { Failure, OutputOf } from "@rotifer/engine";
import {
  describeOrigin,
  formatFuel,
  formatScore,
  ORIGINS,
  type Origin,
} from "@rotifer/engine/presentation";
import { ExitCode, type Invocation } from "../invocation.ts";
import { numberColumn, type Column } from "../terminal/table.ts";
import { bold, dim, green, yellow, type Text } from "../terminal/text.ts";

type Placing = OutputOf<"gene.rankings">["rankings"][number];

interface Page {
  total: number;
  page: number;
  has_more: boolean;
}

export function oneLine(text: string | null): string {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

export function dateOf(time: string | null): string {
  return time?.slice(0, 10) ?? "";
}

function standingOf({ champion, reason, basis }: Placing): Text {
  if (reason) return basis === "none" ? dim(reason) : yellow(reason);
  if (champion) return green("champion");
  return basis === "own" || basis === "generated"
    ? dim(`on ${basis} cases`)
    : "";
}

export const PLACING_COLUMNS: Column<Placing>[] = [
  numberColumn("#", ({ rank }) => rank),
  { title: "Gene", whenNarrow: "cut last", cell: ({ reference }) => reference },
  {
    title: "Passed",
    align: "right",
    cell: ({ passed, total }) =>
      passed === null ? dim("-") : `${passed}/${total}`,
  },
  {
    ...numberColumn("Mean fuel", ({ meanFuel }) => meanFuel, formatFuel),
    whenNarrow: "drop",
  },
  {
    title: "F(g)",
    align: "right",
    cell: ({ fitness, verified }) =>
      fitness === null
        ? dim("-")
        : [formatScore(fitness), verified ? "" : yellow(" unverified")],
  },
  {
    ...numberColumn("V(g)", ({ safety }) => safety, formatScore),
    whenNarrow: "drop",
  },
  { title: "Standing", whenNarrow: "cut", cell: standingOf },
];

export function byOrigin<Row extends { origin: Origin }>(
  rows: Row[],
  registry: string,
  describe: (rows: Row[], origin: Origin) => Text[],
): Text[] {
  return ORIGINS.flatMap((origin) => {
    const some = rows.filter((row) => row.origin === origin);
    return some.length === 0
      ? []
      : ["", bold(describeOrigin(origin, registry)), ...describe(some, origin)];
  }).slice(1);
}

export function describeRest(
  { total, page, has_more }: Page,
  shown: number,
): Text[] {
  if (shown === 0 && total > 0)
    return [`There are only ${total}, so page ${page} is empty.`];
  return has_more
    ? ["", dim(`${shown} of ${total}. Add --page ${page + 1} for more.`)]
    : [];
}

/** A registry that failed is a warning beside other results. With none, "nothing found" would mislead. */
export async function answerInPart(
  cli: Invocation,
  result: { registryError?: Failure },
  count: number,
  lines: () => Text[],
): Promise<void> {
  const { registryError: error } = result;
  await cli.answer(
    cli.withFailure(result, count === 0 ? error : undefined),
    () => {
      const hasFailed = cli.exitCode === ExitCode.failure;
      if (!hasFailed) cli.stdout.print(lines());
      if (error) cli.complain(error, hasFailed ? "error" : "warning");
    },
  );
}
