import type { OutputOf } from "@rotifer/engine";
import { formatScore, type Origin } from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { pagingOf, withPaging, type PageOptions } from "../paging-options.ts";
import { numberColumn, table, type Column } from "../terminal/table.ts";
import { dim, type Text } from "../terminal/text.ts";
import {
  answerInPart,
  byOrigin,
  describeRest,
  oneLine,
} from "../views/found-genes.ts";

type Found = OutputOf<"gene.search">;
type Gene = Found["genes"][number];

/** The last two are the registry's own words for the two before. */
const SORTS = {
  relevance: "relevance",
  newest: "newest",
  popular: "popular",
  fitness: "fitness",
  downloads: "popular",
  reputation: "fitness",
} as const;

function columnsFor(origin: Origin): Column<Gene>[] {
  const figures: Record<Origin, Column<Gene>[]> = {
    project: [numberColumn("Rank", ({ ranking }) => ranking?.rank ?? null)],
    registry: [
      numberColumn("Downloads", ({ downloads }) => downloads),
      numberColumn(
        "Reputation",
        ({ reputationScore }) => reputationScore,
        formatScore,
      ),
    ],
    shipped: [],
  };
  return [
    {
      title: "Gene",
      whenNarrow: "cut last",
      cell: ({ reference }) => reference,
    },
    { title: "Domain", whenNarrow: "cut last", cell: ({ domain }) => domain },
    { title: "Version", whenNarrow: "drop", cell: ({ version }) => version },
    ...figures[origin].map((column) => ({
      ...column,
      whenNarrow: "drop" as const,
    })),
    {
      title: "Description",
      whenNarrow: "cut",
      cell: ({ description }) => dim(oneLine(description)),
    },
  ];
}

function describeFound(found: Found, width: number): Text[] {
  const { genes, registry, total } = found;
  if (total === 0) return ["No gene matches. Try fewer words, or no filter."];
  return [
    ...byOrigin(genes, registry, (some, origin) =>
      table(columnsFor(origin), some, width),
    ),
    ...describeRest(found, genes.length),
    ...(genes.some(({ origin }) => origin !== "project")
      ? [
          "",
          dim(
            "Next: rotifer info <gene>, rotifer try <gene> or rotifer install <gene>",
          ),
        ]
      : []),
  ];
}

export function addSearch(program: Command, cli: Invocation): void {
  withPaging(
    program
      .command("search")
      .description(
        "find genes in the project, in the registry and among those that ship",
      )
      .argument("[words...]", "of a name, a domain or a description")
      .option("-d, --domain <domain>", "only this domain and those under it")
      .addOption(
        new Option("--fidelity <fidelity>", "only such genes").choices([
          "Wrapped",
          "Hybrid",
          "Native",
          "Unknown",
        ]),
      )
      .addOption(
        new Option(
          "--sort <order>",
          "by default relevance, or with no words newest",
        ).choices(Object.keys(SORTS)),
      ),
  ).action(
    async (
      words: string[],
      options: PageOptions & { fidelity?: string; sort?: keyof typeof SORTS },
    ) => {
      const { domain, fidelity, sort } = options;
      const found = await cli.call(
        "gene.search",
        {
          query: words.join(" "),
          domain,
          fidelity,
          sort: sort && SORTS[sort],
          ...pagingOf(options),
        },
        { label: "Searching" },
      );
      await answerInPart(cli, found, found.total, () =>
        describeFound(found, cli.stdout.width()),
      );
    },
  );
}
