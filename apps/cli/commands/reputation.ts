import type { OutputOf } from "@rotifer/engine";
import {
  countOf,
  describeReputation,
  formatScore,
} from "@rotifer/engine/presentation";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { positiveInteger } from "../option-values.ts";
import { numberColumn, table, type Column } from "../terminal/table.ts";
import { bold, dim, yellow, type Text } from "../terminal/text.ts";
import { dateOf, oneLine } from "../views/found-genes.ts";

type Profile = OutputOf<"registry.profile">;
type Leader = OutputOf<"registry.leaderboard">["developers"][number];

const PUBLISHED = "a name, @owner/name[@version], an id or a content hash";

const GENES: Column<NonNullable<Profile["genes"]>[number]>[] = [
  { title: "Gene", whenNarrow: "cut last", cell: ({ reference }) => reference },
  {
    title: "Version",
    cell: ({ version, published }) => [
      version,
      published ? "" : yellow(" unpublished"),
    ],
  },
  { title: "Domain", whenNarrow: "drop", cell: ({ domain }) => domain },
  numberColumn("Downloads", ({ downloads }) => downloads),
  {
    title: "Description",
    whenNarrow: "cut",
    cell: ({ description }) => dim(oneLine(description)),
  },
];

function describeProfile(
  { username, createdAt, reputation, genes = [] }: Profile,
  width: number,
): Text[] {
  return [
    [bold(`@${username}`), dim(`  since ${dateOf(createdAt)}`)],
    ...(reputation ? [describeReputation(reputation)] : []),
    "",
    ...(genes.length > 0
      ? table(GENES, genes, width)
      : ["Nothing published yet."]),
  ];
}

function describeLeaders(developers: Leader[], width: number): Text[] {
  if (developers.length === 0)
    return [
      "Nobody has published yet. Be the first, with `rotifer publish <gene>`.",
    ];
  const columns: Column<Leader>[] = [
    numberColumn("#", (one) => developers.indexOf(one) + 1),
    {
      title: "Publisher",
      whenNarrow: "cut last",
      cell: ({ username }) => `@${username}`,
    },
    numberColumn("Reputation", ({ score }) => score, formatScore),
    numberColumn("Genes", ({ genesPublished }) => genesPublished),
    numberColumn("Downloads", ({ totalDownloads }) => totalDownloads),
    numberColumn("Arena wins", ({ arenaWins }) => arenaWins),
  ];
  return table(columns, developers, width);
}

export function addReputation(program: Command, cli: Invocation): void {
  program
    .command("stats")
    .description("count a published gene's downloads")
    .argument("<gene>", PUBLISHED)
    .action(async (gene: string) => {
      const stats = await cli.call("registry.downloads", { gene });
      const { geneName, total, last7d, last30d, last90d } = stats;
      await cli.answer(stats, () =>
        cli.stdout.print([
          [bold(geneName), `  ${countOf(total, "download")}`],
          `${last7d} in the last 7 days, ${last30d} in 30, ${last90d} in 90`,
        ]),
      );
    });

  program
    .command("reputation")
    .description("show a published gene's reputation, or your own")
    .argument("[gene]", PUBLISHED)
    .action(async (gene: string | undefined) => {
      if (gene === undefined) {
        const own = await cli.call("registry.ownReputation", {});
        return cli.answer(own, () =>
          cli.stdout.print([bold(`@${own.username}`), describeReputation(own)]),
        );
      }
      const found = await cli.call("registry.reputation", { gene });
      const {
        geneName,
        score,
        arenaScore,
        usageScore,
        stabilityScore,
        computedAt,
      } = found;
      const parts = `Arena ${formatScore(arenaScore)}, usage ${formatScore(usageScore)}, stability ${formatScore(stabilityScore)}`;
      return cli.answer(found, () =>
        cli.stdout.print([
          [bold(geneName), `  reputation ${formatScore(score)}`],
          ...(computedAt ? [parts] : []),
        ]),
      );
    });

  program
    .command("profile")
    .description("show a publisher, with their genes")
    .argument("[username]", "without it, yourself")
    .action(async (username: string | undefined) => {
      const profile = await cli.call("registry.profile", {
        username,
        withGenes: true,
      });
      await cli.answer(profile, () =>
        cli.stdout.print(describeProfile(profile, cli.stdout.width())),
      );
    });

  program
    .command("leaderboard")
    .description("list those who publish, by reputation")
    .option("--top <n>", "this many, up to 100 (default: 20)", positiveInteger)
    .action(async ({ top }: { top?: number }) => {
      const board = await cli.call("registry.leaderboard", { limit: top });
      await cli.answer(board, () =>
        cli.stdout.print(describeLeaders(board.developers, cli.stdout.width())),
      );
    });
}
