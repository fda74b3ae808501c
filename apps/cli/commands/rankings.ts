import type { OutputOf } from "@rotifer/engine";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { pagingOf, withPaging, type PageOptions } from "../paging-options.ts";
import { table } from "../terminal/table.ts";
import type { Text } from "../terminal/text.ts";
import {
  answerInPart,
  byOrigin,
  describeRest,
  PLACING_COLUMNS,
} from "../views/found-genes.ts";

function describeRankings(
  found: OutputOf<"gene.rankings">,
  width: number,
): Text[] {
  const { rankings, registry, total } = found;
  if (total === 0) return ["There are no genes to rank there."];
  return [
    ...byOrigin(rankings, registry, (some) =>
      [...new Set(some.map(({ domain }) => domain))].flatMap((domain) => [
        domain,
        ...table(
          PLACING_COLUMNS,
          some.filter((row) => row.domain === domain),
          width - 2,
        ).map((line) => ["  ", line]),
      ]),
    ),
    ...describeRest(found, rankings.length),
  ];
}

export function addRankings(program: Command, cli: Invocation): void {
  withPaging(
    program
      .command("rankings")
      .description("show the project's and the registry's rankings, each apart")
      .argument("[domain]", "only this domain"),
  ).action(async (domain: string | undefined, options: PageOptions) => {
    const found = await cli.call(
      "gene.rankings",
      { domain, ...pagingOf(options) },
      { label: "Asking for the rankings" },
    );
    await answerInPart(cli, found, found.total, () =>
      describeRankings(found, cli.stdout.width()),
    );
  });
}
