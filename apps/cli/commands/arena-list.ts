import type { InputOf } from "@rotifer/engine";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { positiveInteger } from "../option-values.ts";
import { describeRegistryRankings } from "../views/registry-rankings.ts";
import { showStandings } from "../views/standings.ts";

type Filter = InputOf<"arena.list">;

async function listRegistry(
  cli: Invocation,
  { domain, top }: Filter,
): Promise<void> {
  const page = await cli.call(
    "arena.listRegistry",
    { domain, limit: top },
    { label: "Asking the registry" },
  );
  await cli.answer(page, () =>
    cli.stdout.print(describeRegistryRankings(page, cli.stdout.width())),
  );
}

export function addArenaList(arena: Command, cli: Invocation): void {
  arena
    .command("list")
    .description("show the rankings, without running anything")
    .argument("[domain]", "only this domain")
    .option("-d, --domain <domain>", "the same")
    .option(
      "--top <n>",
      "at most this many of each domain; with --cloud, in all (50)",
      positiveInteger,
    )
    .option("--cloud", "the registry's rankings, not the project's")
    .action(
      async (
        domain: string | undefined,
        { cloud, ...flags }: Filter & { cloud?: boolean },
      ) => {
        const filter = { ...flags, domain: domain ?? flags.domain };
        if (cloud) return listRegistry(cli, filter);
        const standings = await cli.call("arena.list", filter);
        await cli.answer(standings, () => showStandings(cli, standings));
      },
    );
}
