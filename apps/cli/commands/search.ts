import type { InputOf, OutputOf } from "@rotifer/engine";
import {
  formatScore,
  ORIGINS,
  type Origin,
} from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { positiveInteger } from "../option-values.ts";
import { numberColumn, table, type Column } from "../terminal/table.ts";
import { dim, type Text } from "../terminal/text.ts";
import {
  answerInPart,
  byOrigin,
  describeRest,
  oneLine,
  PLACING_COLUMNS,
} from "../views/found-genes.ts";

type Found = OutputOf<"gene.search">;
type Gene = Found["genes"][number];

interface PageOptions {
  domain?: string;
  from?: Origin;
  page?: number;
  perPage?: number;
}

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

function withPaging(command: Command): Command {
  return command
    .addOption(
      new Option("--from <place>", "only genes from there").choices(ORIGINS),
    )
    .option("--page <n>", "which page (default: 1)", positiveInteger)
    .option("--per-page <n>", "up to 100 (default: 20)", positiveInteger);
}

function pagingOf({
  from,
  page,
  perPage,
}: PageOptions): InputOf<"gene.rankings"> {
  return { origin: from, page, per_page: perPage };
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

  program
    .command("suggest-domain")
    .description("find the domains that suit a job")
    .argument("<words...>", "what the gene does")
    .action(async (words: string[]) => {
      const found = await cli.call("domain.suggest", {
        description: words.join(" "),
      });
      const { suggestions } = found;
      const columns: Column<(typeof suggestions)[number]>[] = [
        {
          title: "Domain",
          whenNarrow: "cut last",
          cell: ({ domain }) => domain,
        },
        numberColumn("Genes", ({ geneCount }) => geneCount),
        { title: "In", cell: ({ origins }) => origins.join(", ") },
        {
          title: "For example",
          whenNarrow: "cut",
          cell: ({ description }) => dim(oneLine(description)),
        },
      ];
      await answerInPart(cli, found, suggestions.length, () =>
        suggestions.length > 0
          ? table(columns, suggestions, cli.stdout.width())
          : ["No domain fits. Start one, with a name such as text.slug."],
      );
    });
}
